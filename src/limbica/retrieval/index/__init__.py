"""One entity's passages in memory, with their keywords and vectors."""
