-- The settings of a step's latest run.
SELECT settings FROM latest_runs WHERE task = %(task)s AND step = %(step)s
