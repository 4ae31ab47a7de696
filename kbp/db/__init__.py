"""The database: the private server, the schema, named statements and runs."""
