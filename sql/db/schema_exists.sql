-- Has the schema been made, by kbp or by the user's administrator?
SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = %(schema)s) AS found
