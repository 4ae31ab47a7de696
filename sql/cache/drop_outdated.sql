-- Drop what other versions of a producer made. The keys of one version are a range.
-- This runs for every batch, so the two ends of the index tell first whether the producer's rows need a look.
DELETE FROM cached
WHERE producer = %(producer)s AND (key < %(first)s OR key > %(last)s)
  AND ((SELECT key FROM cached WHERE producer = %(producer)s ORDER BY key LIMIT 1) < %(first)s
       OR (SELECT key FROM cached WHERE producer = %(producer)s ORDER BY key DESC LIMIT 1) > %(last)s)
