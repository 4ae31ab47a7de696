"""The local page, and the report of a run. They only read, apart from verdicts."""
