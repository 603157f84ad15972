"""Passages, candidates, signals and ranking."""
