-- What is failing
SELECT node_id, count(*) FROM requests WHERE status >= 500 GROUP BY node_id ORDER BY 2 DESC, 1
SELECT endpoint, count(*) FILTER (WHERE status >= 500) AS errors, count(*) AS total FROM requests GROUP BY 1 ORDER BY errors DESC, 1
SELECT endpoint, 100.0 * sum(CASE WHEN status >= 500 THEN 1 ELSE 0 END) / count(*) AS error_percent FROM requests GROUP BY endpoint ORDER BY 1
SELECT endpoint, count(*) FILTER (WHERE status >= 500)::float / count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT endpoint, count(*) FILTER (WHERE status >= 500)::numeric / nullif(count(*) FILTER (WHERE cached), 0) FROM requests GROUP BY 1 ORDER BY 1
SELECT status / 100 || 'xx' AS class, count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT left(status::text, 1), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT * FROM requests WHERE status = 503 ORDER BY time DESC LIMIT 10
SELECT min(time), max(time), max(time) - min(time) FROM requests WHERE status = 500
SELECT DISTINCT ON (endpoint) endpoint, time, status FROM requests WHERE status >= 500 ORDER BY endpoint, time DESC
SELECT DISTINCT ON (node_id) * FROM heap ORDER BY node_id, time DESC
SELECT DISTINCT node_id, method FROM requests WHERE status NOT IN (200, 201) ORDER BY 1, 2
SELECT user_id, count(*) FROM requests WHERE status BETWEEN 400 AND 499 GROUP BY user_id HAVING count(*) >= 3 ORDER BY 2 DESC, 1 NULLS FIRST
SELECT coalesce(user_id::text, 'anonymous') AS who, count(*) FROM requests GROUP BY who ORDER BY who
SELECT endpoint FROM requests GROUP BY endpoint HAVING bool_or(status = 503) AND NOT bool_and(cached) ORDER BY 1
SELECT date_trunc('hour', time) AS hour, count(*) FILTER (WHERE status >= 500) FROM requests GROUP BY hour ORDER BY hour
SELECT h, coalesce(e.n, 0) FROM generate_series(TIMESTAMPTZ '2026-10-24 00:00Z', TIMESTAMPTZ '2026-10-26 00:00Z', interval '1 hour') h LEFT JOIN (SELECT date_bin('1 hour', time, TIMESTAMPTZ '2026-10-24 00:00Z') AS hour, count(*) AS n FROM requests WHERE status >= 500 GROUP BY 1) e ON e.hour = h ORDER BY h
SELECT endpoint FROM requests WHERE status = 500 EXCEPT SELECT endpoint FROM requests WHERE status = 500 AND node_id = 'a' AND user_id = 3
SELECT count(*) FROM requests r WHERE status >= 500 AND EXISTS (SELECT 1 FROM requests e WHERE e.user_id = r.user_id AND e.time > r.time AND e.time < r.time + interval '30 minutes')
SELECT count(*) FROM requests WHERE user_id NOT IN (SELECT id FROM customers)
SELECT count(*) FROM customers WHERE id NOT IN (SELECT user_id FROM requests)
SELECT id, status, lag(status) OVER (PARTITION BY node_id ORDER BY time) FROM requests ORDER BY id LIMIT 30
SELECT count(*) FROM (SELECT status >= 500 AND lag(status) OVER (ORDER BY time) >= 500 AS again FROM requests) runs WHERE again
SELECT 1 - avg((status >= 500)::int) AS availability, round((1 - avg((status >= 500)::int)) * 100, 3) FROM requests
SELECT count(*) FILTER (WHERE time < '2026-10-25') AS before, count(*) FILTER (WHERE time >= '2026-10-25') AS after FROM requests WHERE status >= 500
-- What is slow
SELECT endpoint, count(*), avg(latency_ms), max(latency_ms) FROM requests GROUP BY endpoint ORDER BY avg(latency_ms) DESC
SELECT endpoint, round(avg(latency_ms)::numeric, 1), round(stddev(latency_ms)::numeric, 1) FROM requests GROUP BY 1 ORDER BY 1
SELECT endpoint, round(avg(latency_ms)), avg(latency_ms)::int, ceil(max(latency_ms)) FROM requests GROUP BY 1 ORDER BY 1
SELECT node_id, percentile_cont(0.99) WITHIN GROUP (ORDER BY latency_ms) AS p99 FROM requests GROUP BY node_id ORDER BY p99 DESC
SELECT time, endpoint, latency_ms FROM requests ORDER BY latency_ms DESC, id LIMIT 5
SELECT id FROM requests ORDER BY latency_ms DESC, id OFFSET 10 ROWS FETCH NEXT 5 ROWS ONLY
SELECT status FROM requests ORDER BY status DESC FETCH FIRST 3 ROWS WITH TIES
SELECT * FROM (SELECT endpoint, id, row_number() OVER (PARTITION BY endpoint ORDER BY latency_ms DESC, id) AS place FROM requests) ranked WHERE place <= 2 ORDER BY 1, 3
SELECT e.endpoint, slow.id FROM (SELECT DISTINCT endpoint FROM requests) e, LATERAL (SELECT id FROM requests r WHERE r.endpoint = e.endpoint ORDER BY latency_ms DESC, id LIMIT 2) slow ORDER BY 1, 2
SELECT count(*) FROM requests WHERE latency_ms > (SELECT avg(latency_ms) + 2 * stddev(latency_ms) FROM requests)
SELECT count(*) FROM requests r WHERE latency_ms > 3 * (SELECT avg(latency_ms) FROM requests WHERE endpoint = r.endpoint)
SELECT CASE WHEN latency_ms < 10 THEN 'fast' WHEN latency_ms < 100 THEN 'ok' ELSE 'slow' END AS speed, count(*) FROM requests GROUP BY speed ORDER BY speed
SELECT floor(latency_ms / 100) * 100 AS bucket, count(*), repeat('#', (count(*) / 10)::int) FROM requests GROUP BY 1 ORDER BY 1
SELECT (latency_ms / 250)::int * 250, count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT (count(*) FILTER (WHERE latency_ms <= 100) + count(*) FILTER (WHERE latency_ms > 100 AND latency_ms <= 400) / 2.0) / count(*) AS apdex FROM requests
SELECT quartile, min(latency_ms), max(latency_ms) FROM (SELECT latency_ms, ntile(4) OVER (ORDER BY latency_ms) AS quartile FROM requests) q GROUP BY 1 ORDER BY 1
SELECT id, avg(latency_ms) OVER (ORDER BY time ROWS BETWEEN 9 PRECEDING AND CURRENT ROW) FROM requests ORDER BY id LIMIT 40
SELECT endpoint, sum(latency_ms) / sum(sum(latency_ms)) OVER () FROM requests GROUP BY endpoint ORDER BY 1
SELECT sum(latency_ms * bytes) / sum(bytes), sum(bytes) / sum(latency_ms) FROM requests
SELECT count(*) / extract(epoch FROM max(time) - min(time)) AS per_second FROM requests
SELECT method, sum(bytes) / 1024 / 1024 AS mb, sum(bytes) / count(*) AS mean FROM requests GROUP BY method ORDER BY method
SELECT method, round(sum(bytes) / 1e9, 2), round(avg(bytes) / 1024, 1), max(bytes) / 1048576 FROM requests GROUP BY method ORDER BY method
SELECT format('%s %s took %s ms', method, endpoint, round(latency_ms)) FROM requests ORDER BY id LIMIT 5
SELECT method || ' ' || endpoint || ' -> ' || status FROM requests ORDER BY id LIMIT 5
SELECT split_part(endpoint, '?', 1), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT regexp_replace(endpoint, '/\d+', '/:id', 'g'), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT substring(endpoint FROM '^/[a-z]+'), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT (string_to_array(endpoint, '/'))[2], count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT count(*) FROM requests WHERE endpoint LIKE '/api/%' AND endpoint NOT ILIKE '%USERS%' AND endpoint !~ '\d$'
SELECT count(*) FROM requests WHERE method = ANY (ARRAY['PUT', 'DELETE']) AND status <> ALL ('{200,201}')
SELECT count(*) FROM requests WHERE (method, status) IN (('GET', 404), ('POST', 500))
SELECT tags::json ->> 'region', count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT avg((tags::jsonb ->> 'retries')::int), sum((tags::jsonb -> 'retries')::int) FROM requests WHERE tags::jsonb @> '{"region": "eu"}'
-- Memory
SELECT node_id, max(used_bytes) / 1024 / 1024 AS mb FROM heap GROUP BY node_id ORDER BY mb DESC
SELECT node_id, round(100.0 * max(used_bytes) / max(max_bytes), 1) FROM heap GROUP BY node_id ORDER BY 1
SELECT node_id, avg(used_bytes::float8 / max_bytes), avg(used_bytes * 100 / max_bytes) FROM heap GROUP BY node_id ORDER BY 1
SELECT node_id, pg_size_pretty(max(used_bytes) - min(used_bytes)) FROM heap GROUP BY node_id ORDER BY 1
SELECT node_id, to_char(avg(used_bytes) / 1e6, 'FM999,990.0') || ' MB' FROM heap GROUP BY node_id ORDER BY 1
SELECT id, used_bytes - lag(used_bytes) OVER (PARTITION BY node_id ORDER BY time) FROM heap ORDER BY id
SELECT id, (gc_count - lag(gc_count) OVER w) / extract(epoch FROM time - lag(time) OVER w) * 60 FROM heap WINDOW w AS (PARTITION BY node_id ORDER BY time) ORDER BY id
SELECT DISTINCT node_id, last_value(used_bytes) OVER w - first_value(used_bytes) OVER w FROM heap WINDOW w AS (PARTITION BY node_id ORDER BY time ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) ORDER BY 1
SELECT node_id, date_trunc('hour', max(time) + (max(max_bytes) - max(used_bytes)) / regr_slope(used_bytes, extract(epoch FROM time)) * interval '1 second') AS full_at FROM heap WHERE node_id <> 'a' GROUP BY node_id ORDER BY 1
SELECT time, sum(used_bytes), avg(cpu_percent), max(cpu_percent) FROM heap GROUP BY time ORDER BY time
SELECT time::time, max(used_bytes) FILTER (WHERE node_id = 'a') AS a, max(used_bytes) FILTER (WHERE node_id = 'b') AS b FROM heap GROUP BY time ORDER BY min(id)
SELECT count(*) FROM heap WHERE cpu_percent > 80.5 AND used_bytes > 0.1 * max_bytes
SELECT node_id, round(avg(cpu_percent)::numeric, 2), round(max(cpu_percent)::numeric, 1), max(cpu_percent) || '%' FROM heap GROUP BY 1 ORDER BY 1
WITH latest AS (SELECT node_id, max(time) AS time FROM heap GROUP BY node_id) SELECT node_id, used_bytes FROM heap JOIN latest USING (node_id, time) ORDER BY 1
WITH t AS MATERIALIZED (SELECT node_id, max(used_bytes) AS h FROM heap GROUP BY 1) SELECT * FROM t WHERE h = (SELECT max(h) FROM t)
SELECT id, (used_bytes - avg(used_bytes) OVER ()) / stddev(used_bytes) OVER () > 1 FROM heap ORDER BY id
SELECT a.node_id, avg(a.used_bytes - b.used_bytes) FROM heap a JOIN heap b ON a.node_id = b.node_id AND b.time = a.time - interval '1 hour' GROUP BY 1 ORDER BY 1
-- Threads
SELECT state, count(*) FROM threads GROUP BY state ORDER BY count(*) DESC, state
SELECT node_id, count(*) FILTER (WHERE state = 'BLOCKED') AS blocked, count(*) FROM threads GROUP BY 1 ORDER BY 1
SELECT regexp_replace(name, '\d+$', '') AS pool, count(*), sum(cpu_ms) / 1000 FROM threads GROUP BY pool ORDER BY pool
SELECT rtrim(name, '0123456789'), count(*) FROM threads WHERE NOT daemon GROUP BY 1 ORDER BY 1
SELECT split_part(stack, E'\n', 1) AS top, count(*) FROM threads GROUP BY top ORDER BY 2 DESC, 1
SELECT frame, count(*) FROM threads, unnest(string_to_array(stack, E'\n')) AS frame GROUP BY frame ORDER BY 2 DESC, 1 LIMIT 10
SELECT regexp_split_to_table(stack, '\n') AS frame, count(*) FROM threads GROUP BY 1 ORDER BY 1
SELECT depth, count(DISTINCT frame) FROM threads CROSS JOIN LATERAL unnest(string_to_array(stack, chr(10))) WITH ORDINALITY AS f (frame, depth) GROUP BY 1 ORDER BY 1
SELECT substring(stack FROM 'com\.acme\.[A-Za-z.]+'), count(*) FROM threads GROUP BY 1 ORDER BY 1
SELECT (regexp_match(stack, '\((\w+)\.java:(\d+)\)'))[1], count(*) FROM threads GROUP BY 1 ORDER BY 1
SELECT name FROM threads WHERE stack LIKE '%Checkout%' AND state IN ('WAITING', 'BLOCKED') ORDER BY name
SELECT name FROM threads WHERE stack ~* 'socket.*checkout' ORDER BY name
SELECT name FROM threads WHERE name SIMILAR TO '(http|pool)-%[0-9]{2}' ORDER BY name
SELECT md5(stack), count(*), min(name) FROM threads GROUP BY stack ORDER BY 1
SELECT name, cpu_ms * interval '1 millisecond', to_char(cpu_ms * interval '1 ms', 'MI:SS') FROM threads ORDER BY cpu_ms DESC LIMIT 5
SELECT name, round(cpu_ms * 100.0 / sum(cpu_ms) OVER (PARTITION BY node_id), 1) FROM threads ORDER BY id
SELECT name, sum(cpu_ms) OVER (ORDER BY cpu_ms DESC) / sum(cpu_ms) OVER () FROM threads ORDER BY id
SELECT max(length(stack) - length(replace(stack, E'\n', '')) + 1), max(cardinality(string_to_array(stack, E'\n'))) FROM threads
SELECT lpad(id::text, 4, '0') || ' ' || rpad(state, 14) || upper(left(name, 8)) FROM threads ORDER BY id
SELECT state, array_to_string(array_agg(id ORDER BY id), ' ') FROM threads GROUP BY state ORDER BY state
SELECT s.state, count(t.id) FROM (VALUES ('NEW'), ('RUNNABLE'), ('BLOCKED')) s (state) LEFT JOIN threads t USING (state) GROUP BY 1 ORDER BY 1
SELECT name FROM threads ORDER BY state = 'BLOCKED' DESC, daemon, cpu_ms DESC LIMIT 8
-- The business
SELECT c.name, count(o.id), coalesce(sum(o.total), 0) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name ORDER BY c.name
SELECT region, sum(total * quantity), avg(total), avg(quantity) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY ROLLUP (region)
SELECT c.id, o.id FROM customers c FULL JOIN orders o ON o.customer_id = c.id WHERE c.id IS NULL OR o.id IS NULL
SELECT name FROM customers c WHERE NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = c.id) ORDER BY name
SELECT name, (SELECT max(placed) FROM orders WHERE customer_id = c.id), (SELECT count(*) FROM orders WHERE customer_id = c.id) FROM customers c ORDER BY id
SELECT name, (SELECT avg(quantity) FROM orders WHERE customer_id = c.id), (SELECT array_agg(id ORDER BY id) FROM orders WHERE customer_id = c.id) FROM customers c ORDER BY id
SELECT date_trunc('month', placed)::date, sum(total), sum(sum(total)) OVER (ORDER BY date_trunc('month', placed)::date) FROM orders GROUP BY 1 ORDER BY 1
SELECT month, round(100 * (revenue / lag(revenue) OVER (ORDER BY month) - 1), 1) FROM (SELECT date_trunc('month', placed) AS month, sum(total) AS revenue FROM orders GROUP BY 1) m ORDER BY 1
SELECT id, total / quantity, round(total / quantity, 2), total * 1.19, (total * 1.19)::numeric(10, 2) FROM orders ORDER BY id
SELECT to_char(placed, 'Dy'), count(*) FROM orders GROUP BY 1, extract(isodow FROM placed) ORDER BY extract(isodow FROM placed)
SELECT avg(shipped - placed::date), count(*) FILTER (WHERE shipped > placed + interval '3 days') FROM orders
SELECT id FROM orders WHERE total > ALL (SELECT total FROM orders WHERE state = 'cancelled') ORDER BY id
SELECT id FROM orders WHERE shipped BETWEEN '2026-02-01' AND DATE '2026-02-01' + interval '2 weeks' ORDER BY id
SELECT initcap(name), lower(name), length(name), name < 'a' FROM customers ORDER BY name
WITH RECURSIVE days (day) AS (SELECT DATE '2026-01-01' UNION ALL SELECT day + 1 FROM days WHERE day < '2026-01-10') SELECT day, count(o.id) FROM days LEFT JOIN orders o ON o.placed::date = day GROUP BY day ORDER BY day
WITH RECURSIVE hours (h) AS (SELECT TIMESTAMPTZ '2026-10-24 23:00Z' UNION ALL SELECT h + interval '1 hour' FROM hours WHERE h < '2026-10-25 03:00Z') SELECT h, h::text AS shown FROM hours ORDER BY h
