"""Read parsed sentences for one pair: who is meant, what changes, and which date belongs to it."""
