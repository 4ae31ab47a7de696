-- Forget how a file wrote these events, since it is giving them again.
DELETE FROM written_rows WHERE source = %(source)s AND event = ANY(%(events)s)
