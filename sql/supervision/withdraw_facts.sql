-- Take back a verdict on a fact.
DELETE FROM fact_verdicts WHERE id = %(verdict)s
