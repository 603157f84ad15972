"""Picking out of a session the few statements that are worth a note."""
