"""Event templates: load records, label mentions, train, fill and score."""
