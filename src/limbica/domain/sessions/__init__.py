"""Sessions with an assistant: their messages, errors and episodes."""
