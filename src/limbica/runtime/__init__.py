"""Runs an operation in this process, in the resident process or on a server."""
