-- The other names of the entity that each key means. A key with two meanings in one scheme has none.
-- The words of links say what a key means only when no entity is called so.
WITH meanings AS (
    SELECT a.key, a.scheme, coalesce(redirect.entity, a.entity) AS entity,
           rank() OVER (PARTITION BY a.key ORDER BY a.kind = 'link') AS rank
    FROM aliases a
    LEFT JOIN aliases redirect
        ON (redirect.name, redirect.scheme, redirect.kind) = (a.entity, a.scheme, 'redirect')
    WHERE a.key = ANY(%(keys)s)
), entities AS (
    SELECT key, scheme, min(entity) AS entity, max(count(DISTINCT entity)) OVER (PARTITION BY key) AS meanings
    FROM meanings
    WHERE rank = 1
    GROUP BY key, scheme
), pages AS (
    SELECT key, scheme, entity FROM entities WHERE meanings = 1
    UNION
    -- Links reach a page through its redirects too.
    SELECT e.key, e.scheme, a.name
    FROM entities e JOIN aliases a USING (scheme, entity)
    WHERE e.meanings = 1 AND a.kind = 'redirect'
)
SELECT p.key, array_agg(DISTINCT a.name ORDER BY a.name) AS names
FROM pages p JOIN aliases a USING (scheme, entity)
WHERE a.kind <> 'id' AND a.key <> p.key
GROUP BY p.key
