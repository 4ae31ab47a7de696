-- One run's precision-recall curve.
SELECT threshold, precision, recall FROM precision_recall WHERE run = %(run)s ORDER BY threshold DESC
