"""Telling a rebuke of the agent from an order or a plain correction."""
