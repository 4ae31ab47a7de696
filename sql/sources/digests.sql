-- These rows change whenever a source is added, unloaded, or loaded with other content.
SELECT id, digest FROM sources ORDER BY id
