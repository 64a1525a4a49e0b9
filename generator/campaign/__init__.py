"""Campaigns: their settings, and the party as people keep it."""
