"""Notes that are learned from what the user says, and the user's review of them."""
