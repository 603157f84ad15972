"""Records, limits and the rules that work on them. Nothing here touches the store."""
