-- A model's named weights.
SELECT part, label, feature, weight FROM weights WHERE run = %(run)s
