-- The likeliest values of each slot in a run, best first.
SELECT event, slot, value, confidence FROM considered_values WHERE run = %(run)s ORDER BY event, slot, rank
