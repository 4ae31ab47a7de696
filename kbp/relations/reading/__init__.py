"""Read one document: who and what it names, and which pairs of them a sentence ties together."""
