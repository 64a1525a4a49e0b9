"""A whole build: make each PDF, verify it, and only then put the files in place."""
