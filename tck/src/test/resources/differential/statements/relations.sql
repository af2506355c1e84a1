SELECT 1 AS a, 2 b, 3 "C" WHERE true
SELECT ALL id FROM customers
TABLE customers
VALUES (1, 'a'), (2, NULL) ORDER BY 1 DESC
SELECT c.* FROM app.customers AS c WHERE c.id = 1
SELECT -id AS id FROM customers ORDER BY id
SELECT -id AS id FROM customers ORDER BY id + 0
SELECT id % 3 AS id, count(*) FROM customers GROUP BY id ORDER BY 1, 2
SELECT region FROM customers ORDER BY region, id
SELECT region FROM customers ORDER BY region DESC, id
SELECT name FROM customers ORDER BY length(name) DESC, 1 LIMIT ALL OFFSET 2
SELECT id FROM customers ORDER BY id OFFSET 7 LIMIT 2
SELECT id FROM customers ORDER BY id LIMIT 1 + 1
SELECT id FROM customers ORDER BY id LIMIT NULL
SELECT id FROM customers ORDER BY id FETCH FIRST ROW ONLY
SELECT id FROM customers ORDER BY id LIMIT (SELECT count(*) / 3 FROM customers)
SELECT count(*) FROM (SELECT * FROM requests ORDER BY random() LIMIT 7) sample
SELECT count(*) FROM requests TABLESAMPLE BERNOULLI (100)
SELECT DISTINCT region FROM customers ORDER BY 1 NULLS FIRST
SELECT DISTINCT ON (region, id > 5) region, name FROM customers ORDER BY region, id > 5, name DESC
SELECT DISTINCT ON (1) date_trunc('day', time), id FROM requests ORDER BY 1, latency_ms DESC, id
SELECT DISTINCT count(*) FROM requests GROUP BY user_id ORDER BY 1
SELECT count(*) FROM customers HAVING count(*) > 100
SELECT 1 FROM customers HAVING true
SELECT count(*) FROM customers GROUP BY ()
SELECT upper(region), count(*) FROM customers GROUP BY region ORDER BY region
SELECT id / 5 + 1, count(*) FROM customers GROUP BY id / 5 ORDER BY 1
SELECT method, count(*) FROM requests GROUP BY (method, cached) ORDER BY 1, 2
SELECT coalesce(method, 'all'), count(*) FROM requests GROUP BY ROLLUP (method) ORDER BY grouping(method), 1
SELECT node_service, method, count(*) FROM requests GROUP BY node_service, ROLLUP (method) HAVING grouping(method) = 1
SELECT count(*) FROM customers a, customers b WHERE a.id < b.id
SELECT * FROM customers JOIN threads USING (id) ORDER BY id
SELECT * FROM (SELECT id, name FROM customers) c NATURAL JOIN (SELECT customer_id AS id, total FROM orders) o
SELECT id, a.x, b.x FROM (VALUES (1, 'a'), (2, 'b')) a (id, x) FULL JOIN (VALUES (2.0, 'c'), (3.0, 'd')) b (id, x) USING (id) ORDER BY id
SELECT c.id, o.id FROM orders o RIGHT JOIN customers c ON o.customer_id = c.id AND o.total > 450
SELECT c.id, count(o.id) FROM customers c LEFT JOIN (orders o JOIN threads t ON t.id = o.id) ON o.customer_id = c.id GROUP BY 1 ORDER BY 1
SELECT c.id, last.total FROM customers c LEFT JOIN LATERAL (SELECT total FROM orders WHERE customer_id = c.id ORDER BY placed DESC LIMIT 1) last ON true ORDER BY 1
SELECT c.id, x.twice FROM customers c CROSS JOIN LATERAL (SELECT c.id * 2 AS twice) x ORDER BY 1
SELECT id, k, v FROM samples, LATERAL (VALUES ('i2', i2::int), ('i4', i4)) AS u (k, v) ORDER BY 1, 2
SELECT c.id, o.id FROM customers c FULL JOIN orders o ON o.customer_id = c.id AND o.total > (SELECT avg(total) FROM orders WHERE customer_id = c.id AND state = o.state)
SELECT a.id, b.id FROM samples a JOIN samples b ON a.i4 = b.n OR a.s = b.csv ORDER BY 1, 2
SELECT a.id, b.id FROM samples a JOIN samples b ON a.f4 = b.n ORDER BY 1, 2
SELECT id, i4 IN (SELECT i2 FROM samples), i4 NOT IN (SELECT i2 FROM samples WHERE i2 IS NOT NULL), i4 > ANY (SELECT n FROM samples), i4 >= ALL (SELECT i2 FROM samples WHERE false) FROM samples ORDER BY id
SELECT id FROM orders WHERE (customer_id, total) IN (SELECT customer_id, max(total) FROM orders GROUP BY 1) ORDER BY id
SELECT id FROM orders WHERE (state, quantity) = (SELECT state, quantity FROM orders WHERE id = 3) ORDER BY id
SELECT region, (SELECT count(*) FROM orders o JOIN customers k ON k.id = o.customer_id WHERE k.region = c.region) FROM customers c GROUP BY region ORDER BY 1
SELECT (SELECT sum(c.id)) FROM customers c
SELECT name, (SELECT max(total) - c.id FROM orders WHERE customer_id = c.id) FROM customers c ORDER BY id
SELECT name FROM customers c ORDER BY (SELECT sum(total) FROM orders WHERE customer_id = c.id) DESC NULLS LAST, id
SELECT customer_id FROM orders o GROUP BY customer_id HAVING sum(total) > (SELECT 10 * avg(total) FROM orders) ORDER BY 1
SELECT sum((SELECT count(*) FROM orders WHERE customer_id = c.id)) FROM customers c
SELECT id FROM customers UNION SELECT user_id FROM requests ORDER BY 1 DESC LIMIT 4
SELECT status FROM requests WHERE id < 30 INTERSECT ALL SELECT status FROM requests WHERE id > 480
SELECT status FROM requests WHERE id < 30 EXCEPT ALL SELECT status FROM requests WHERE id > 480
SELECT 1 UNION SELECT 2 INTERSECT SELECT 2 EXCEPT SELECT 1
(SELECT id FROM customers ORDER BY id LIMIT 2) UNION ALL (SELECT id FROM customers ORDER BY id DESC LIMIT 2) ORDER BY id
SELECT 'total', NULL, count(*) FROM orders UNION ALL SELECT state, min(placed), count(*) FROM orders GROUP BY state
WITH a AS (SELECT id FROM customers), b (n) AS NOT MATERIALIZED (SELECT count(*) FROM a) SELECT * FROM a, b ORDER BY id
WITH customers AS (SELECT id FROM customers WHERE id < 3) SELECT count(*) FROM customers
WITH r AS (SELECT random() AS x) SELECT a.x = b.x FROM r a, r b
SELECT (WITH t AS (SELECT total FROM orders WHERE customer_id = c.id) SELECT max(total) FROM t) FROM customers c ORDER BY id
WITH RECURSIVE fib (a, b) AS (VALUES (0::bigint, 1::bigint) UNION ALL SELECT b, a + b FROM fib WHERE b < 1000) SELECT a FROM fib ORDER BY a
WITH RECURSIVE walk (n) AS (SELECT 1 UNION SELECT n * 2 % 7 FROM walk) SELECT n FROM walk ORDER BY n
WITH RECURSIVE chain (id, path) AS (SELECT id, ARRAY[id] FROM customers WHERE id = 1 UNION ALL SELECT c.id, path || c.id FROM chain JOIN customers c ON c.id = chain.id * 2 WHERE c.id <> ALL (path)) SELECT * FROM chain ORDER BY id
WITH RECURSIVE t (n, s) AS (SELECT 1, 'a'::text UNION ALL SELECT n + 1, s || n FROM t WHERE n < 4) SELECT s FROM t ORDER BY n
SELECT id, sum(quantity) OVER (ORDER BY state), count(*) OVER (PARTITION BY state), rank() OVER () FROM orders ORDER BY id
SELECT id, lead(total) OVER w, lag(total, 2) OVER w, lag(quantity, 1, 0) OVER w, nth_value(id, 2) OVER w, last_value(id) OVER w FROM orders WINDOW w AS (PARTITION BY state ORDER BY id) ORDER BY id
SELECT id, count(*) OVER (ORDER BY total RANGE BETWEEN 10.5 PRECEDING AND 20 FOLLOWING), count(*) OVER (ORDER BY customer_id RANGE 1 PRECEDING) FROM orders ORDER BY id
SELECT id, count(*) OVER (ORDER BY placed RANGE BETWEEN '3 days' PRECEDING AND CURRENT ROW) FROM orders ORDER BY id
SELECT id, count(*) OVER (ORDER BY quantity GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM orders ORDER BY id
SELECT id, sum(id) OVER (ORDER BY quantity RANGE BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE GROUP), avg(total) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW) FROM orders ORDER BY id
SELECT state, rank() OVER (ORDER BY sum(total) DESC), sum(count(*)) OVER (ORDER BY state) FROM orders GROUP BY state ORDER BY 2
SELECT id FROM orders ORDER BY row_number() OVER (PARTITION BY state ORDER BY total DESC), id LIMIT 8
SELECT min(id), count(*) FROM (SELECT id, id - row_number() OVER (ORDER BY id) AS run FROM requests WHERE status = 200) t GROUP BY run ORDER BY 2 DESC, 1 LIMIT 5
SELECT session, count(*) FROM (SELECT count(*) FILTER (WHERE gap > interval '1 hour') OVER (ORDER BY time) AS session FROM (SELECT time, time - lag(time) OVER (ORDER BY time) AS gap FROM requests) g) s GROUP BY 1 ORDER BY 1
SELECT id /* a /* nested */ comment */ FROM customers WHERE id = 1 -- and another
SELECT id FROM customers WHERE id = 1 FOR UPDATE
