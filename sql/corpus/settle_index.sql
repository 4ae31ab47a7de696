-- Merge new entries into the full-text index now. While they wait in its pending list the planner shuns the index,
-- and tries every query on every chunk.
SELECT gin_clean_pending_list('chunks_words_idx')
