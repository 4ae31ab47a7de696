"""What a user adds to distant supervision: own rules, another tool's votes, and verdicts."""
