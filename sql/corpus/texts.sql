-- These documents' text and date.
SELECT id, raw, tagged, date, date_start_char, date_end_char FROM documents WHERE id = ANY(%(ids)s) ORDER BY id
