-- The embedding model that `limbica model` chose for the whole store. It has at most one row.
CREATE TABLE chosen_model (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);
