-- The id that each name has in each scheme, where it means one entity there. The words of links are too loose to count.
SELECT a.key, a.scheme, min(coalesce(redirect.entity, a.entity)) AS entity
FROM aliases a
LEFT JOIN aliases redirect ON (redirect.name, redirect.scheme, redirect.kind) = (a.entity, a.scheme, 'redirect')
WHERE a.key = ANY(%(keys)s) AND a.kind NOT IN ('id', 'link')
GROUP BY a.key, a.scheme
HAVING count(DISTINCT coalesce(redirect.entity, a.entity)) = 1
