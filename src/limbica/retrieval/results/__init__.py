"""From ordered passages to the texts that a search shows."""
