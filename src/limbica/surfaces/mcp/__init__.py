"""The Model Context Protocol: over HTTP on the official SDK, and over lines without it."""
