-- All of a model that is not a named weight.
SELECT parameters FROM models WHERE run = %(run)s
