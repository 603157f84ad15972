"""The multilingual model: its download, the network that is built from it, and its reader."""
