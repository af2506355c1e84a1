-- What a dashboard or a person asks of a table of requests. A statement on each line.
SELECT count(*) FROM app.r
SELECT endpoint, count(*), avg(latency) FROM app.r GROUP BY endpoint
SELECT node_id, sum(bytes) FROM app.r WHERE status >= 500 GROUP BY node_id
SELECT status, count(*) FROM app.r WHERE seen >= TIMESTAMP '2024-10-27 02:30:00' GROUP BY status
SELECT count(*) FROM app.r WHERE seen < CURRENT_TIMESTAMP - INTERVAL '15' MINUTE
SELECT endpoint, count(*) FROM app.r WHERE seen BETWEEN TIMESTAMP '2024-10-27 00:00:00' AND TIMESTAMP '2024-10-27 03:00:00' GROUP BY endpoint
SELECT count(*) FROM app.r WHERE CAST(seen AS DATE) = DATE '2024-10-27'
SELECT FLOOR(seen TO HOUR), count(*) FROM app.r GROUP BY FLOOR(seen TO HOUR)
SELECT FLOOR(seen TO MINUTE), endpoint, max(latency) FROM app.r GROUP BY FLOOR(seen TO MINUTE), endpoint
SELECT CAST(seen AS DATE), sum(price) FROM app.r GROUP BY CAST(seen AS DATE)
SELECT EXTRACT(HOUR FROM seen), count(*) FROM app.r GROUP BY EXTRACT(HOUR FROM seen)
SELECT YEAR(seen), MONTH(seen), DAYOFWEEK(seen), sum(bytes) FROM app.r GROUP BY YEAR(seen), MONTH(seen), DAYOFWEEK(seen)
SELECT FLOOR(seen TO HOUR), MINUTE(seen) / 5, count(*) FROM app.r GROUP BY FLOOR(seen TO HOUR), MINUTE(seen) / 5
SELECT node_id, min(seen), max(seen) FROM app.r GROUP BY node_id
SELECT status / 100, count(*) FROM app.r GROUP BY status / 100
SELECT endpoint, sum(bytes * 8), sum(bytes / 1024) FROM app.r GROUP BY endpoint
SELECT FLOOR(latency / 100) * 100, count(*) FROM app.r GROUP BY FLOOR(latency / 100) * 100
SELECT sum(price * 1.19), avg(price) FROM app.r WHERE latency * 2 > 300
SELECT endpoint, sum(CASE WHEN status >= 500 THEN 1 ELSE 0 END) * 100.0 / count(*) FROM app.r GROUP BY endpoint
SELECT CASE WHEN latency < 100 THEN 'fast' WHEN latency < 400 THEN 'middling' ELSE 'slow' END AS speed, count(*) FROM app.r GROUP BY speed
SELECT endpoint, count(*) FILTER (WHERE status >= 500 AND NOT cached) FROM app.r GROUP BY endpoint
SELECT COALESCE(customer, 'nobody'), sum(COALESCE(bytes, 0)) FROM app.r GROUP BY COALESCE(customer, 'nobody')
SELECT UPPER(`method`), count(*) FROM app.r GROUP BY UPPER(`method`)
SELECT count(*) FROM app.r WHERE LOWER(`method`) = 'get'
SELECT SUBSTRING(endpoint FROM 1 FOR 7), count(*) FROM app.r GROUP BY SUBSTRING(endpoint FROM 1 FOR 7)
SELECT `method` || ' ' || TRIM(endpoint), avg(CHAR_LENGTH(customer)) FROM app.r GROUP BY `method` || ' ' || TRIM(endpoint)
SELECT endpoint, count(*) FROM app.r WHERE endpoint LIKE '/api/v_/%' GROUP BY endpoint
SELECT count(*) FROM app.r WHERE `method` IN ('GET', 'POST') AND endpoint NOT LIKE '%health%' AND customer >= 'b'
SELECT endpoint, min(latency), max(latency) FROM app.r GROUP BY endpoint
SELECT node_id, min(customer), max(customer) FROM app.r GROUP BY node_id
SELECT endpoint, sum(latency) AS total FROM app.r GROUP BY endpoint HAVING count(*) > 3 ORDER BY total DESC LIMIT 3
SELECT latency, customer FROM app.r WHERE latency IS NOT NULL ORDER BY latency DESC, customer LIMIT 10
SELECT endpoint, stddev_samp(latency), var_pop(bytes) FROM app.r GROUP BY endpoint
SELECT count(DISTINCT customer) FROM app.r
SELECT endpoint, count(DISTINCT customer), count(*), sum(bytes) FROM app.r GROUP BY endpoint
SELECT DISTINCT node_service, status FROM app.r
SELECT endpoint, status, count(*), GROUPING(status) FROM app.r GROUP BY ROLLUP (endpoint, status)
SELECT k, count(*), sum(n) FROM (SELECT customer AS k, status AS n FROM app.r UNION ALL SELECT s, i FROM app.t WHERE i < 9) GROUP BY k
SELECT endpoint, sum(bytes), rank() OVER (ORDER BY sum(bytes)) FROM app.r GROUP BY endpoint
SELECT v.kind, count(*) FROM app.r x JOIN (VALUES (200, 'fine'), (500, 'broken')) v(code, kind) ON x.status = v.code GROUP BY v.kind
