"""One typed, synchronous function per operation, in one registry."""
