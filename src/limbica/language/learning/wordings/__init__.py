"""How people word each kind of statement that is worth a note."""
