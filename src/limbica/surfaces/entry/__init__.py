"""The way into `limbica`. Hooks, searches and MCP sessions go to the resident process from here,
before click, the operations or the MCP SDK are imported."""
