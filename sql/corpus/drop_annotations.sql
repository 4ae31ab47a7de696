-- Remove an earlier annotator's sentences and mentions.
DELETE FROM annotations WHERE document = ANY(%(ids)s)
