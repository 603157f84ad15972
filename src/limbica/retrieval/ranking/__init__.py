"""From a query to an ordered short list of passages."""
