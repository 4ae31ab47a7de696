-- The run that did this step on these very inputs.
SELECT id FROM runs WHERE task = %(task)s AND step = %(step)s AND fingerprint = %(fingerprint)s
