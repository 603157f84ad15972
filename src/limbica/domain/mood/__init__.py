"""The mood: its vocabulary, how events move it, and how it is shown."""
