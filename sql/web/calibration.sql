-- One run's calibration buckets.
SELECT * FROM calibration_buckets WHERE run = %(run)s ORDER BY bucket
