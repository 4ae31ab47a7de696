-- Each date that a temporal fill read, with the labels that the cue rules voted for and that the model gave.
SELECT entity, slot, filler, document, earliest, latest,
       ARRAY(SELECT label FROM labels WHERE pair_mention = m.id) AS voted,
       ARRAY(SELECT value FROM predictions WHERE pair_mention = m.id) AS predicted
FROM pair_mentions m
WHERE run = %(run)s
ORDER BY number
