-- Each is pushed, and meets a value on which Calcite and the server would differ.
SELECT i + 1, i * i, l - 1, l * l, l * i, abs(l / 2), count(*) FROM app.t GROUP BY i + 1, i * i, l - 1, l * l, l * i, abs(l / 2)
SELECT i / 2, MOD(l, 3), sum(i * 3), sum(l + i), avg(i - 1) FROM app.t GROUP BY i / 2, MOD(l, 3)
SELECT sum(m + 1), sum(m * i), sum(-m), max(m * 0.5) FROM app.t WHERE m > -100 AND i < 9 AND i > -9
SELECT x = d, x <> d, x < d, x >= d, x > 0, d <= 1, count(*) FROM app.t GROUP BY x = d, x <> d, x < d, x >= d, x > 0, d <= 1
SELECT x, count(*) FROM app.t GROUP BY x
SELECT i, min(x), max(x), min(b), max(b) FROM app.t WHERE x < 0 GROUP BY i
SELECT x, id FROM app.t WHERE x >= 0 ORDER BY x, id LIMIT 45
SELECT x, id FROM app.t ORDER BY x DESC NULLS LAST, id LIMIT 60
SELECT i, min(s), max(s) FROM app.t GROUP BY i
SELECT s FROM app.t ORDER BY s DESC NULLS LAST LIMIT 5
SELECT s FROM app.t ORDER BY s || 'x' DESC NULLS LAST LIMIT 25
SELECT s, count(*) FROM app.t WHERE s > node_id || s OR s < 'a ' GROUP BY s
SELECT s, CHAR_LENGTH(s), POSITION('b' IN s), REPLACE(s, 'a', '$1'), TRIM(LEADING 'a' FROM s), count(*) FROM app.t GROUP BY s, CHAR_LENGTH(s), POSITION('b' IN s), REPLACE(s, 'a', '$1'), TRIM(LEADING 'a' FROM s)
SELECT SUBSTRING(s FROM 2 FOR 2), count(*) FROM app.t GROUP BY SUBSTRING(s FROM 2 FOR 2)
SELECT s, count(*) FROM app.t WHERE SUBSTRING(s FROM 4 FOR 1) = 'b' OR s LIKE '_' OR s LIKE 'a!%' ESCAPE '!' OR s LIKE 'a\%' GROUP BY s
SELECT count(*) FROM app.r WHERE UPPER(TRIM(endpoint)) = '/STRASSE' AND LOWER(endpoint) LIKE '%stra%'
SELECT UPPER(endpoint), INITCAP(LOWER(`method`)), count(*) FROM app.r GROUP BY UPPER(endpoint), INITCAP(LOWER(`method`))
SELECT YEAR(ts), QUARTER(ts), DAYOFMONTH(ts), DAYOFYEAR(ts), DAYOFWEEK(ts), HOUR(ts), MINUTE(ts), SECOND(ts), count(*) FROM app.t GROUP BY YEAR(ts), QUARTER(ts), DAYOFMONTH(ts), DAYOFYEAR(ts), DAYOFWEEK(ts), HOUR(ts), MINUTE(ts), SECOND(ts)
SELECT FLOOR(ts TO WEEK), FLOOR(ts TO MONTH), FLOOR(ts TO DAY), FLOOR(ts TO SECOND), FLOOR(dt TO QUARTER), CAST(ts AS DATE), count(*) FROM app.t GROUP BY FLOOR(ts TO WEEK), FLOOR(ts TO MONTH), FLOOR(ts TO DAY), FLOOR(ts TO SECOND), FLOOR(dt TO QUARTER), CAST(ts AS DATE)
SELECT max(ts + INTERVAL '36' HOUR), min(ts - INTERVAL '1' DAY) FROM app.t WHERE dt < CURRENT_DATE
SELECT max(seen + INTERVAL '1' HOUR) FROM app.r WHERE seen < TIMESTAMP '2024-10-27 02:30:00'
SELECT s, i, count(*), sum(l), GROUPING(s, i) FROM app.t GROUP BY CUBE (s, i)
SELECT count(DISTINCT x), sum(DISTINCT i), count(DISTINCT s) FILTER (WHERE b), avg(l) FROM app.t
SELECT 'all', 1, CURRENT_DATE = CURRENT_DATE, count(*), max('k') FROM app.t GROUP BY 'all', CURRENT_DATE = CURRENT_DATE
SELECT NULLIF(i, 0), CASE WHEN b THEN m ELSE i END, count(*) FROM app.t WHERE m > -100 GROUP BY NULLIF(i, 0), CASE WHEN b THEN m ELSE i END
