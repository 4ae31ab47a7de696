-- Every template that has been used on this database.
SELECT name, definition FROM templates ORDER BY name
