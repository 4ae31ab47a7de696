-- Forget how a run fared against the truth, before it is checked anew.
DELETE FROM checked_values WHERE run = %(run)s
