-- How many documents each known event has, the most first, and how many votes for slots come of them.
SELECT event, documents, coalesce(votes, 0) AS votes
FROM (SELECT event, count(*) AS documents FROM event_documents WHERE run = %(run)s GROUP BY event) found
LEFT JOIN (SELECT entity AS event, count(slot) AS votes FROM labels WHERE run = %(run)s GROUP BY 1) voted USING (event)
ORDER BY documents DESC, votes DESC, event
