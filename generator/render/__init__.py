"""Outputs for the table model. Each escapes text in its own way and computes nothing."""
