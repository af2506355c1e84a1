SELECT @ -5, |/ 25
SELECT trim_scale(1.500), scale(1.50)
SELECT ARRAY[[1, 2], [3, 4]]
SELECT trim_array(ARRAY[1, 2, 3], 1), array_to_json(ARRAY[1, NULL]), to_jsonb(ARRAY['a'])
SELECT row_to_json(c) FROM customers c ORDER BY id
SELECT json_agg(t) FROM (SELECT id, name FROM customers WHERE id < 3 ORDER BY id) t
SELECT jsonb_path_query_first('{"a": [1, 2]}', '$.a[1]')
SELECT id, substring(s FOR 2) FROM samples ORDER BY id
SELECT substring('foobar' SIMILAR '%#"o_b#"%' ESCAPE '#')
SELECT id, trim(s, ' a') FROM samples ORDER BY id
SELECT id, to_hex(i4), to_hex(i8), i4 & 6, i4 | 8, i4 # 5, ~i4, i4 << 2, i8 >> 3 FROM samples ORDER BY id
SELECT to_number('1,234.5', '9,999.9')
SELECT column2, column1 FROM (VALUES (1, 'a')) AS v
SELECT customers.name FROM ONLY customers WHERE ID = 2
SELECT a, b FROM customers AS c (x, y, a, b) ORDER BY a
SELECT count FROM (SELECT count(*) FROM customers) t
SELECT max, sum FROM (SELECT max(id), sum(id) FROM customers) t
SELECT id, id FROM customers ORDER BY id
SELECT EXISTS (SELECT FROM orders WHERE total > 490), NOT EXISTS (SELECT 1 WHERE false), (SELECT id FROM orders WHERE false)
SELECT id, sum(total) OVER (w ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING), min(total) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM orders WINDOW w AS (ORDER BY id) ORDER BY id
SELECT h, count(r.id) FROM generate_series(timestamptz '2026-10-24 20:00Z', timestamptz '2026-10-25 06:00Z', interval '1 hour') h LEFT JOIN requests r ON date_trunc('hour', r.time) = h AND status >= 500 GROUP BY h ORDER BY h
SELECT d FROM generate_series(timestamptz '2026-03-27 01:30Z', timestamptz '2026-03-31 00:00Z', '1 day') d
SELECT d FROM generate_series(timestamptz '2026-10-27 00:30Z', timestamptz '2026-10-23 00:00Z', '-1 day') d
SELECT d FROM generate_series(date '2026-01-31', date '2026-06-30', interval '1 mon 1 day') d
SELECT d FROM generate_series(timestamp '2026-03-29 00:00', '2026-03-29 04:00', '90 minutes') d
SELECT id, count(*), max(d) FROM samples, generate_series(tz, tz + interval '3 days', interval '1 day') AS g (d2), LATERAL (SELECT d2::date - d AS gap) x GROUP BY id ORDER BY id
SELECT id, g FROM samples, generate_series(i2, 3) g ORDER BY 1, 2
SELECT id, g FROM samples, generate_series(i8, i8 + 1) g ORDER BY 1, 2
SELECT id, g FROM samples LEFT JOIN generate_series(0, n, 0.75) g ON g < 2 WHERE abs(n) < 5 ORDER BY 1, 2
SELECT frame, count(*) FROM threads, regexp_split_to_table(stack, E'\n') frame GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT id, frame FROM threads, unnest(string_to_array(stack, E'\n')) WITH ORDINALITY AS f (frame, depth) WHERE depth = 2 ORDER BY id
SELECT string_to_table(csv, ','), count(*), sum(i4) FROM samples GROUP BY 1 ORDER BY 1
SELECT id, part, place FROM samples LEFT JOIN LATERAL unnest(string_to_array(csv, ',')) WITH ORDINALITY AS p (part, place) ON true ORDER BY 1, 3
SELECT part, count(*), count(id) FROM samples LEFT JOIN unnest(string_to_array(csv, ',')) part ON true GROUP BY 1 ORDER BY 1
SELECT id, unnest(ARRAY[i2, i4]), unnest(ARRAY[d]), unnest(ARRAY[tz, NULL, tz]) FROM samples WHERE id < 4
SELECT unnest(ARRAY[f8]), unnest(ARRAY[n]), unnest(ARRAY[b]), unnest(ARRAY[ts]), unnest(ARRAY[s]) FROM samples
SELECT key, value, count(*) FROM requests, json_each_text(tags::json) GROUP BY 1, 2 ORDER BY 1, 2
SELECT id, e FROM samples, jsonb_array_elements(doc::jsonb) e WHERE doc LIKE '[%'
SELECT id, k FROM (SELECT * FROM samples WHERE doc LIKE '{%') s, jsonb_object_keys(doc::jsonb) k ORDER BY 1, 2
SELECT id, m[1] FROM threads, regexp_matches(stack, ':(\d+)', 'g') m WHERE id < 4
SELECT unnest(percentile_disc(ARRAY[0.5, 0.9]) WITHIN GROUP (ORDER BY bytes)) FROM requests
SELECT name, ARRAY(SELECT id FROM orders WHERE customer_id = c.id AND total > 400 ORDER BY total) FROM customers c ORDER BY id
SELECT DISTINCT ON (node_id) node_id, used_bytes FROM heap ORDER BY node_id, time DESC
SELECT DISTINCT ON (user_id) user_id, id FROM requests ORDER BY user_id NULLS FIRST, latency_ms DESC, id
SELECT DISTINCT ON (b) b, span::interval FROM samples ORDER BY b, span::interval DESC, id
SELECT * FROM (SELECT state, quantity, id, rank() OVER (PARTITION BY state ORDER BY quantity DESC) AS place FROM orders) t WHERE place <= 2
SELECT status FROM requests ORDER BY status DESC FETCH FIRST 3 ROWS WITH TIES
SELECT count(*) FROM requests WHERE latency_ms > (SELECT 3 * avg(latency_ms) FROM requests)
SELECT id FROM requests WHERE time = (SELECT time FROM requests ORDER BY bytes DESC, id LIMIT 1)
SELECT id FROM samples WHERE ts = (SELECT max(ts) FROM samples) OR n = (SELECT min(n) FROM samples) OR span::interval = (SELECT max(span::interval) FROM samples)
SELECT o.id FROM orders o JOIN samples s ON s.d = o.shipped OR false
SELECT o.id, s.id FROM orders o JOIN samples s ON s.n = o.quantity + 0.5
SELECT r.id FROM requests r WHERE date_trunc('day', time) IN (SELECT date_trunc('day', tz) FROM samples) AND status = 503
SELECT method, count(*) FROM requests WHERE user_id NOT IN (SELECT id FROM customers WHERE region = 'north') GROUP BY 1 ORDER BY 1
WITH t AS (SELECT node_id, max(used_bytes) AS most FROM heap GROUP BY 1) SELECT node_id FROM t WHERE most = (SELECT max(most) FROM t)
SELECT c.id, count(o.*) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY 1 ORDER BY 1
SELECT state, (SELECT count(*) FROM customers c WHERE c.id < max(o.quantity)) FROM orders o GROUP BY state ORDER BY 1
SELECT id, sum(total) OVER (PARTITION BY state ORDER BY quantity GROUPS BETWEEN 1 PRECEDING AND CURRENT ROW EXCLUDE TIES) FROM orders ORDER BY id
SELECT id FROM samples WHERE (i2, i4) < ALL (SELECT i2, i4 FROM samples WHERE id IN (5, 7)) ORDER BY id
SELECT count(*) FROM customers a, customers b RIGHT JOIN orders o ON o.customer_id = b.id
