-- Remove documents. Their annotation and labels cascade; an answer that cites one no longer stands.
WITH unfounded AS (
    DELETE FROM fills WHERE id IN (SELECT fill FROM evidence WHERE document = ANY(%(ids)s))
), undated AS (
    DELETE FROM tuples WHERE id IN (SELECT tuple FROM bounds WHERE document = ANY(%(ids)s))
), undiscovered AS (
    DELETE FROM discovered_facts WHERE id IN (
        SELECT e.fact FROM discovered_evidence e JOIN relation_mentions m ON m.id = e.mention WHERE m.document = ANY(%(ids)s)
    )
)
DELETE FROM documents WHERE id = ANY(%(ids)s)
