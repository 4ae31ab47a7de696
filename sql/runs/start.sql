-- Record a new run.
INSERT INTO runs (task, step, fingerprint, settings, model_run)
VALUES (%(task)s, %(step)s, %(fingerprint)s, %(settings)s, %(model_run)s)
RETURNING id
