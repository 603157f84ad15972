"""The embedded store: one SQLite file in write-ahead mode, shared by every process."""
