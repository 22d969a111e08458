CREATE TABLE options (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL  -- JSON
);
