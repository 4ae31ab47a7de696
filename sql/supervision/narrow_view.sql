-- Until the transaction ends, let the view mentions_in_context show this run's candidates alone.
SELECT set_config('kbp.only_run', %(run)s::text, true)
