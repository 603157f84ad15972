"""What import and capture send to the store."""
