"""Language processing: prose, sentences, mentions, names, numbers and dates. No database."""
