"""Embedders, the emotion detector and the chat client."""
