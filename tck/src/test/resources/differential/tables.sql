-- The tables of the differential suite. PostgreSQL makes the rows, and the nodes a, b and c then
-- publish them. Every table gets node_id and node_service from its id.
SELECT setseed(0.25);

-- One column of each type, with the values that tend to differ. The times lie around the changes of
-- daylight saving in Berlin (29 March, 25 October) and in St. John's (8 March, 1 November).
CREATE TABLE samples (id int, i2 smallint, i4 int, i8 bigint, f4 real, f8 float8, n numeric(12, 3),
  b boolean, s text, d date, ts timestamp, tz timestamptz, span text, csv text, doc text);
INSERT INTO samples VALUES
  (1, 0, 0, 0, 0, 0, 0, false, '', '2026-03-29', '2026-03-29 02:30', '2026-03-29 00:59:59.999Z', '0', '', '{}'),
  (2, 1, 1, 1, 0.5, 0.5, 0.5, true, 'a', '2026-10-25', '2026-10-25 02:30', '2026-03-29 01:00Z', '1 day', 'a', '[]'),
  (3, -1, -1, -1, -1.5, -1.5, -1.5, true, 'Hello World', '2024-02-29', '2024-02-29 23:59:59.999', '2026-10-25 00:30Z', '24 hours', 'a,b,c', '{"a": 1, "b": [1, 2, 3]}'),
  (4, 2, 7, 1024, 2.5, 2.5, 2.5, false, '  padded  ', '2026-01-31', '2026-01-31 12:00', '2026-10-25 01:30Z', '1 mon', 'x,,y', '[1, "two", null, true]'),
  (5, 3, 42, 5000000000, 0.1, 0.1, 0.125, true, 'Zürich ÄÖ', '1999-12-31', '1999-12-31 23:59:59', '2026-03-28 01:30Z', '1 year 2 mons 3 days 04:05:06.7', '1,2,3', '{"user": {"name": "ada", "id": 7}, "tags": ["x", "y"]}'),
  (6, -7, -100, -123456789012, 100.25, 1234567.891, -1234.567, false, '50%_off\now', '2021-01-03', '2021-01-03 00:00', '2026-03-08 05:30Z', '-3 days', 'b,a,b', '"text"'),
  (7, 10, 1000, 86400000, 1e6, 1e15, 999999.995, true, 'GET /api/v1/users/42', '2026-03-08', '2026-03-08 02:15:30.25', '2026-11-01 03:45:10.5Z', '90 minutes', 'one', '12.5'),
  (8, 12, 255, 10239, 3.14159, 1e-7, 0.001, NULL, 'a.b.c', '2026-11-01', '2026-11-01 01:30', '2026-11-01 04:45Z', '-1 mon +2 days -03:00', ',', '{"a": null, "n": -0.5}'),
  (9, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
  (10, 100, 65536, 1700000000123, -0.25, -987.654321, 100, true, '日本語 😀', '1970-01-01', '1969-12-31 23:59:59.25', '1985-07-01 12:00Z', '100 hours', '10,9,8', '{"b": {"c": [{"d": 1}]}, "a": "é"}'),
  (11, 5, 3, 3, 3.5, 3.5, 3.5, false, E'line one\nline two', '2038-01-19', '2050-06-15 18:45:01', '2024-12-31 23:30Z', '36:02:03.4', 'a b,c d', 'null'),
  (12, 2, 7, 1024, 2.5, 2.5, 2.5, true, 'O''Neil "q"', '2024-12-30', '2024-12-30 06:07:08.009', '2061-10-30 00:30Z', '45 days', 'A,a', '[[1, 2], [3]]');

-- Three days of requests around Berlin's autumn change, with some empty hours.
CREATE TABLE requests AS
SELECT id,
  timestamptz '2026-10-24 00:00Z' + (id * 431 + (id / 100) * 5400) * interval '1 second' + floor(random() * 1000) * interval '1 ms' AS time,
  (ARRAY['GET', 'GET', 'GET', 'POST', 'PUT', 'DELETE'])[1 + floor(random() * 6)] AS method,
  (ARRAY['/api/orders', '/api/orders/17', '/api/users/4?full=1', '/health', '/login', '/static/app.js'])[1 + floor(random() * 6)] AS endpoint,
  (ARRAY[200, 200, 200, 200, 201, 302, 404, 500, 503])[1 + floor(random() * 9)] AS status,
  round((exp(random() * 7))::numeric, 2)::float8 AS latency_ms,
  floor(exp(random() * 22))::bigint AS bytes,
  nullif(floor(random() * 12), 0)::int AS user_id,
  random() < 0.3 AS cached,
  json_build_object('region', (ARRAY['eu', 'us', 'ap'])[1 + floor(random() * 3)], 'retries', floor(random() * 3))::text AS tags
FROM generate_series(1, 500) AS id;

CREATE TABLE heap AS
SELECT id,
  timestamptz '2026-03-28 22:00Z' + (id / 3) * interval '10 minutes' AS time,
  (500000000 + (id % 3) * (id / 3) * 7000000::bigint + floor(random() * 20000000))::bigint AS used_bytes,
  4294967296 AS max_bytes,
  round((random() * 100)::numeric, 1)::real AS cpu_percent,
  (id / 3 * 2 + id % 2) AS gc_count
FROM generate_series(3, 122) AS id;

CREATE TABLE threads AS
SELECT id,
  (ARRAY['http-nio-8080-exec-', 'pool-1-thread-', 'HikariPool-1 housekeeper ', 'kafka-consumer-'])[1 + id % 4] || id AS name,
  (ARRAY['RUNNABLE', 'WAITING', 'TIMED_WAITING', 'BLOCKED'])[1 + floor(random() * 4)] AS state,
  id % 5 = 0 AS daemon,
  floor(random() * 100000)::bigint AS cpu_ms,
  (ARRAY['java.net.SocketInputStream.read(SocketInputStream.java:168)', 'jdk.internal.misc.Unsafe.park(Native Method)', 'com.acme.Cache.get(Cache.java:31)'])[1 + floor(random() * 3)]
    || E'\n' || (ARRAY['com.acme.Checkout.pay(Checkout.java:88)', 'com.acme.Orders.list(Orders.java:12)'])[1 + floor(random() * 2)]
    || E'\njava.lang.Thread.run(Thread.java:840)' AS stack
FROM generate_series(1, 40) AS id;

CREATE TABLE customers AS
SELECT id,
  (ARRAY['Ada', 'bo', 'Cy', 'Dee Dee', 'Émile', 'Fay', 'Gus', 'Hal', 'Ivy', 'Jo'])[id] AS name,
  (ARRAY['north', 'south', 'west', NULL])[1 + id % 4] AS region,
  date '2019-11-30' + id * 97 AS signed_up
FROM generate_series(1, 10) AS id;

CREATE TABLE orders AS
SELECT id,
  nullif(floor(random() * 9), 0)::int AS customer_id,
  timestamp '2025-12-20 08:00' + id * interval '31 hours 7 minutes' AS placed,
  date '2025-12-22' + id * 31 / 24 + floor(random() * 5)::int AS shipped,
  (1 + floor(random() * 9))::int AS quantity,
  (random() * 500)::numeric(10, 2) AS total,
  (ARRAY['new', 'paid', 'paid', 'shipped', 'cancelled'])[1 + floor(random() * 5)] AS state
FROM generate_series(1, 90) AS id;
