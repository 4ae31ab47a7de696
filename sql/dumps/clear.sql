-- Empty the tables that hold a dump while it is being loaded.
TRUNCATE staged_facts, staged_triples
