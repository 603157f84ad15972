"""Laying memories out as a map of topics."""
