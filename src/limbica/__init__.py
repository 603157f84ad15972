"""One lasting memory and one lasting mood for an AI agent."""
