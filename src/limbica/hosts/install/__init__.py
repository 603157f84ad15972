"""Connecting Limbica to a host, and taking it out again."""
