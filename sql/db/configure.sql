-- Give a new session kbp's settings. A limit that the server or the URL has set is kept.
SELECT set_config(name, value, false)
FROM (VALUES
    ('search_path', %(search_path)s),
    ('lock_timeout', %(patience)s),
    -- Or the session of a machine that has vanished would keep its locks for hours.
    ('tcp_keepalives_idle', '60'),
    -- It is four times as fast as the default, but not every server is built with it.
    ('default_toast_compression', (SELECT own FROM pg_settings, unnest(enumvals) own WHERE name = 'default_toast_compression' AND own = 'lz4'))
) wanted (name, value)
WHERE value IS NOT NULL AND (name <> 'lock_timeout' OR current_setting(name) = '0')
