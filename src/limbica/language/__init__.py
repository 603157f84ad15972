"""All that reads prose. It knows no record and no store."""
