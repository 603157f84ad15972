"""A store behind a server, reached over its REST routes."""
