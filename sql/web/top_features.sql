-- The features that count most towards each label of a model. Sorting all weights would be slow, so the heaviest are taken first.
SELECT part, label, json_agg(json_build_array(feature, weight) ORDER BY weight DESC) AS features
FROM (
    SELECT *, row_number() OVER (PARTITION BY part, label ORDER BY weight DESC, feature) AS rank
    FROM (SELECT * FROM weights WHERE run = %(run)s AND weight > 0 AND feature <> 'bias' ORDER BY weight DESC LIMIT 10000) heavy
) ranked
WHERE rank <= 6
GROUP BY part, label
ORDER BY part, label
