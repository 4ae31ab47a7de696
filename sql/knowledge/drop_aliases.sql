-- Remove a source's aliases before it gives them anew.
DELETE FROM aliases WHERE source = %(source)s
