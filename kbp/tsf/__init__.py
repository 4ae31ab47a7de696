"""Temporal slot filling: say when a relation held, as a TAC tuple with its evidence."""
