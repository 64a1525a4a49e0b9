"""Measures tables, packs them onto pages, and says where every mark goes."""
