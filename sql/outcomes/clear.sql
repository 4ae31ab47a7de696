-- Forget every outcome, after a change that no fingerprint shows. One may also quote a source that is being unloaded.
DELETE FROM outcomes
