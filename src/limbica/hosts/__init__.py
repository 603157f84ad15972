"""The programs an agent runs in: their transcripts, settings and other files."""
