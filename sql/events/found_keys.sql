-- The documents that do give these keys.
SELECT key, document FROM key_checks WHERE pattern = %(pattern)s AND key = ANY(%(keys)s) AND found
