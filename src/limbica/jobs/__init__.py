"""Background work, claimed from the database with leases."""
