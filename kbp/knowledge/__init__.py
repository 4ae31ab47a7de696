"""What is known: records and the facts in them."""
