"""Thin ways in: the command line, MCP, HTTP, the portal and the Python class."""
