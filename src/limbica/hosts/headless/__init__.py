"""A host's own command as a language model: with the user's login, and no tools or hooks."""
