"""The text: loading, retrieval and annotation."""
