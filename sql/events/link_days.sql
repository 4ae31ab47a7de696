-- How many documents bear each date, the undated last.
SELECT date, count(*) AS documents FROM documents GROUP BY date ORDER BY date
