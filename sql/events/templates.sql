-- Every template that has been used on this database.
SELECT name, definition, built_in FROM templates ORDER BY name
