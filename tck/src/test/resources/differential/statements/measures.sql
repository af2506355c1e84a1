-- The questions of an incident, each asked of several measures and in several steps of time
-- requests.latency_ms
SELECT node_id, min(latency_ms), max(latency_ms), max(latency_ms) - min(latency_ms) AS spread, max(latency_ms) / nullif(min(latency_ms), 0) AS factor FROM requests GROUP BY node_id ORDER BY node_id
SELECT node_id, round((avg(latency_ms) / avg(avg(latency_ms)) OVER ())::numeric, 3) AS against_fleet FROM requests GROUP BY node_id ORDER BY 2 DESC, 1
SELECT node_id FROM requests GROUP BY node_id HAVING avg(latency_ms) > 1.01 * (SELECT avg(latency_ms) FROM requests) ORDER BY 1
SELECT date_bin('2 hours', time, TIMESTAMPTZ '2026-01-01') AS step, round(avg(latency_ms)::numeric, 1), max(latency_ms), count(*) FROM requests GROUP BY step ORDER BY step
SELECT to_char(time, 'Dy HH24') AS hour, percentile_disc(0.9) WITHIN GROUP (ORDER BY latency_ms) FROM requests GROUP BY hour ORDER BY min(time)
SELECT time::date AS day, node_service, round(stddev_pop(latency_ms)::numeric), sum(latency_ms)::bigint / 100 FROM requests GROUP BY 1, 2 ORDER BY 1, 2
SELECT round(avg(latency_ms) FILTER (WHERE time >= last - interval '2 hours')::numeric, 2) AS lately, round(avg(latency_ms) FILTER (WHERE time < last - interval '2 hours')::numeric, 2) AS earlier FROM requests, (SELECT max(time) AS last FROM requests) l
SELECT DISTINCT ON (node_id) node_id, time::text, latency_ms::text FROM requests ORDER BY node_id, requests.latency_ms DESC, id
SELECT id, abs(latency_ms - lag(latency_ms) OVER (PARTITION BY node_id ORDER BY time)) AS jump FROM requests ORDER BY jump DESC NULLS LAST, id LIMIT 5
SELECT node_id, round((regr_slope(latency_ms, extract(epoch FROM time)) * 3600)::numeric, 2) AS per_hour FROM requests GROUP BY node_id ORDER BY node_id
WITH bounds AS (SELECT min(latency_ms) AS low, max(latency_ms) + 1 AS high FROM requests) SELECT width_bucket(latency_ms, low, high, 8) AS bucket, count(*), min(latency_ms) || ' to ' || max(latency_ms) FROM requests, bounds GROUP BY 1 ORDER BY 1
SELECT unnest(ARRAY[50, 90, 99]) AS p, unnest(percentile_cont(ARRAY[0.5, 0.9, 0.99]) WITHIN GROUP (ORDER BY latency_ms)) AS value FROM requests
SELECT node_id, (array_agg(latency_ms ORDER BY time DESC))[1:3], string_agg(round(latency_ms)::text, ' ' ORDER BY time) FILTER (WHERE id < 12) FROM requests GROUP BY node_id ORDER BY node_id
SELECT json_build_object('node', node_id, 'peak', max(latency_ms), 'since', min(time)) FROM requests GROUP BY node_id ORDER BY node_id
SELECT node_id, age(max(time), min(time)), count(*) FROM requests WHERE latency_ms > (SELECT percentile_cont(0.75) WITHIN GROUP (ORDER BY latency_ms) FROM requests) GROUP BY node_id ORDER BY node_id
SELECT id, max(latency_ms) OVER (PARTITION BY node_id ORDER BY time RANGE interval '45 minutes' PRECEDING) FROM requests ORDER BY id LIMIT 40
SELECT format('%s: %s', node_id, to_char(max(latency_ms), 'FM999,999,999,990.0')) FROM requests GROUP BY node_id ORDER BY node_id
SELECT step, coalesce(max(latency_ms), 0) FROM generate_series((SELECT date_trunc('hour', min(time)) FROM requests), (SELECT max(time) FROM requests), '3 hours') step LEFT JOIN requests ON time >= step AND time < step + '3 hours' GROUP BY step ORDER BY step
SELECT CASE WHEN extract(hour FROM time) < 3 THEN 'night' ELSE 'day' END AS part, count(DISTINCT latency_ms), ceil(avg(latency_ms)) FROM requests GROUP BY 1 ORDER BY 1
SELECT trunc(ln(latency_ms + 1)) AS magnitude, count(*) FROM requests WHERE latency_ms BETWEEN '1' AND 1e9 GROUP BY 1 ORDER BY 1
-- requests.bytes
SELECT node_id, min(bytes), max(bytes), max(bytes) - min(bytes) AS spread, max(bytes) / nullif(min(bytes), 0) AS factor FROM requests GROUP BY node_id ORDER BY node_id
SELECT node_id, round((avg(bytes) / avg(avg(bytes)) OVER ())::numeric, 3) AS against_fleet FROM requests GROUP BY node_id ORDER BY 2 DESC, 1
SELECT node_id FROM requests GROUP BY node_id HAVING avg(bytes) > 1.01 * (SELECT avg(bytes) FROM requests) ORDER BY 1
SELECT date_bin('2 hours', time, TIMESTAMPTZ '2026-01-01') AS step, round(avg(bytes)::numeric, 1), max(bytes), count(*) FROM requests GROUP BY step ORDER BY step
SELECT to_char(time, 'Dy HH24') AS hour, percentile_disc(0.9) WITHIN GROUP (ORDER BY bytes) FROM requests GROUP BY hour ORDER BY min(time)
SELECT time::date AS day, node_service, round(stddev_pop(bytes)::numeric), sum(bytes)::bigint / 100 FROM requests GROUP BY 1, 2 ORDER BY 1, 2
SELECT round(avg(bytes) FILTER (WHERE time >= last - interval '2 hours')::numeric, 2) AS lately, round(avg(bytes) FILTER (WHERE time < last - interval '2 hours')::numeric, 2) AS earlier FROM requests, (SELECT max(time) AS last FROM requests) l
SELECT DISTINCT ON (node_id) node_id, time::text, bytes::text FROM requests ORDER BY node_id, requests.bytes DESC, id
SELECT id, abs(bytes - lag(bytes) OVER (PARTITION BY node_id ORDER BY time)) AS jump FROM requests ORDER BY jump DESC NULLS LAST, id LIMIT 5
SELECT node_id, round((regr_slope(bytes, extract(epoch FROM time)) * 3600)::numeric, 2) AS per_hour FROM requests GROUP BY node_id ORDER BY node_id
WITH bounds AS (SELECT min(bytes) AS low, max(bytes) + 1 AS high FROM requests) SELECT width_bucket(bytes, low, high, 8) AS bucket, count(*), min(bytes) || ' to ' || max(bytes) FROM requests, bounds GROUP BY 1 ORDER BY 1
SELECT unnest(ARRAY[50, 90, 99]) AS p, unnest(percentile_cont(ARRAY[0.5, 0.9, 0.99]) WITHIN GROUP (ORDER BY bytes)) AS value FROM requests
SELECT node_id, (array_agg(bytes ORDER BY time DESC))[1:3], string_agg(round(bytes)::text, ' ' ORDER BY time) FILTER (WHERE id < 12) FROM requests GROUP BY node_id ORDER BY node_id
SELECT json_build_object('node', node_id, 'peak', max(bytes), 'since', min(time)) FROM requests GROUP BY node_id ORDER BY node_id
SELECT node_id, age(max(time), min(time)), count(*) FROM requests WHERE bytes > (SELECT percentile_cont(0.75) WITHIN GROUP (ORDER BY bytes) FROM requests) GROUP BY node_id ORDER BY node_id
SELECT id, max(bytes) OVER (PARTITION BY node_id ORDER BY time RANGE interval '45 minutes' PRECEDING) FROM requests ORDER BY id LIMIT 40
SELECT format('%s: %s', node_id, to_char(max(bytes), 'FM999,999,999,990.0')) FROM requests GROUP BY node_id ORDER BY node_id
SELECT step, coalesce(max(bytes), 0) FROM generate_series((SELECT date_trunc('hour', min(time)) FROM requests), (SELECT max(time) FROM requests), '3 hours') step LEFT JOIN requests ON time >= step AND time < step + '3 hours' GROUP BY step ORDER BY step
SELECT CASE WHEN extract(hour FROM time) < 3 THEN 'night' ELSE 'day' END AS part, count(DISTINCT bytes), ceil(avg(bytes)) FROM requests GROUP BY 1 ORDER BY 1
SELECT trunc(ln(bytes + 1)) AS magnitude, count(*) FROM requests WHERE bytes BETWEEN '1' AND 1e9 GROUP BY 1 ORDER BY 1
-- requests.status
SELECT node_id, min(status), max(status), max(status) - min(status) AS spread, max(status) / nullif(min(status), 0) AS factor FROM requests GROUP BY node_id ORDER BY node_id
SELECT node_id, round((avg(status) / avg(avg(status)) OVER ())::numeric, 3) AS against_fleet FROM requests GROUP BY node_id ORDER BY 2 DESC, 1
SELECT node_id FROM requests GROUP BY node_id HAVING avg(status) > 1.01 * (SELECT avg(status) FROM requests) ORDER BY 1
SELECT date_bin('2 hours', time, TIMESTAMPTZ '2026-01-01') AS step, round(avg(status)::numeric, 1), max(status), count(*) FROM requests GROUP BY step ORDER BY step
SELECT to_char(time, 'Dy HH24') AS hour, percentile_disc(0.9) WITHIN GROUP (ORDER BY status) FROM requests GROUP BY hour ORDER BY min(time)
SELECT time::date AS day, node_service, round(stddev_pop(status)::numeric), sum(status)::bigint / 100 FROM requests GROUP BY 1, 2 ORDER BY 1, 2
SELECT round(avg(status) FILTER (WHERE time >= last - interval '2 hours')::numeric, 2) AS lately, round(avg(status) FILTER (WHERE time < last - interval '2 hours')::numeric, 2) AS earlier FROM requests, (SELECT max(time) AS last FROM requests) l
SELECT DISTINCT ON (node_id) node_id, time::text, status::text FROM requests ORDER BY node_id, requests.status DESC, id
SELECT id, abs(status - lag(status) OVER (PARTITION BY node_id ORDER BY time)) AS jump FROM requests ORDER BY jump DESC NULLS LAST, id LIMIT 5
SELECT node_id, round((regr_slope(status, extract(epoch FROM time)) * 3600)::numeric, 2) AS per_hour FROM requests GROUP BY node_id ORDER BY node_id
WITH bounds AS (SELECT min(status) AS low, max(status) + 1 AS high FROM requests) SELECT width_bucket(status, low, high, 8) AS bucket, count(*), min(status) || ' to ' || max(status) FROM requests, bounds GROUP BY 1 ORDER BY 1
SELECT unnest(ARRAY[50, 90, 99]) AS p, unnest(percentile_cont(ARRAY[0.5, 0.9, 0.99]) WITHIN GROUP (ORDER BY status)) AS value FROM requests
SELECT node_id, (array_agg(status ORDER BY time DESC))[1:3], string_agg(round(status)::text, ' ' ORDER BY time) FILTER (WHERE id < 12) FROM requests GROUP BY node_id ORDER BY node_id
SELECT json_build_object('node', node_id, 'peak', max(status), 'since', min(time)) FROM requests GROUP BY node_id ORDER BY node_id
SELECT node_id, age(max(time), min(time)), count(*) FROM requests WHERE status > (SELECT percentile_cont(0.75) WITHIN GROUP (ORDER BY status) FROM requests) GROUP BY node_id ORDER BY node_id
SELECT id, max(status) OVER (PARTITION BY node_id ORDER BY time RANGE interval '45 minutes' PRECEDING) FROM requests ORDER BY id LIMIT 40
SELECT format('%s: %s', node_id, to_char(max(status), 'FM999,999,999,990.0')) FROM requests GROUP BY node_id ORDER BY node_id
SELECT step, coalesce(max(status), 0) FROM generate_series((SELECT date_trunc('hour', min(time)) FROM requests), (SELECT max(time) FROM requests), '3 hours') step LEFT JOIN requests ON time >= step AND time < step + '3 hours' GROUP BY step ORDER BY step
SELECT CASE WHEN extract(hour FROM time) < 3 THEN 'night' ELSE 'day' END AS part, count(DISTINCT status), ceil(avg(status)) FROM requests GROUP BY 1 ORDER BY 1
SELECT trunc(ln(status + 1)) AS magnitude, count(*) FROM requests WHERE status BETWEEN '1' AND 1e9 GROUP BY 1 ORDER BY 1
-- heap.used_bytes
SELECT node_id, min(used_bytes), max(used_bytes), max(used_bytes) - min(used_bytes) AS spread, max(used_bytes) / nullif(min(used_bytes), 0) AS factor FROM heap GROUP BY node_id ORDER BY node_id
SELECT node_id, round((avg(used_bytes) / avg(avg(used_bytes)) OVER ())::numeric, 3) AS against_fleet FROM heap GROUP BY node_id ORDER BY 2 DESC, 1
SELECT node_id FROM heap GROUP BY node_id HAVING avg(used_bytes) > 1.01 * (SELECT avg(used_bytes) FROM heap) ORDER BY 1
SELECT date_bin('2 hours', time, TIMESTAMPTZ '2026-01-01') AS step, round(avg(used_bytes)::numeric, 1), max(used_bytes), count(*) FROM heap GROUP BY step ORDER BY step
SELECT to_char(time, 'Dy HH24') AS hour, percentile_disc(0.9) WITHIN GROUP (ORDER BY used_bytes) FROM heap GROUP BY hour ORDER BY min(time)
SELECT time::date AS day, node_service, round(stddev_pop(used_bytes)::numeric), sum(used_bytes)::bigint / 100 FROM heap GROUP BY 1, 2 ORDER BY 1, 2
SELECT round(avg(used_bytes) FILTER (WHERE time >= last - interval '2 hours')::numeric, 2) AS lately, round(avg(used_bytes) FILTER (WHERE time < last - interval '2 hours')::numeric, 2) AS earlier FROM heap, (SELECT max(time) AS last FROM heap) l
SELECT DISTINCT ON (node_id) node_id, time::text, used_bytes::text FROM heap ORDER BY node_id, heap.used_bytes DESC, id
SELECT id, abs(used_bytes - lag(used_bytes) OVER (PARTITION BY node_id ORDER BY time)) AS jump FROM heap ORDER BY jump DESC NULLS LAST, id LIMIT 5
SELECT node_id, round((regr_slope(used_bytes, extract(epoch FROM time)) * 3600)::numeric, 2) AS per_hour FROM heap GROUP BY node_id ORDER BY node_id
WITH bounds AS (SELECT min(used_bytes) AS low, max(used_bytes) + 1 AS high FROM heap) SELECT width_bucket(used_bytes, low, high, 8) AS bucket, count(*), min(used_bytes) || ' to ' || max(used_bytes) FROM heap, bounds GROUP BY 1 ORDER BY 1
SELECT unnest(ARRAY[50, 90, 99]) AS p, unnest(percentile_cont(ARRAY[0.5, 0.9, 0.99]) WITHIN GROUP (ORDER BY used_bytes)) AS value FROM heap
SELECT node_id, (array_agg(used_bytes ORDER BY time DESC))[1:3], string_agg(round(used_bytes)::text, ' ' ORDER BY time) FILTER (WHERE id < 12) FROM heap GROUP BY node_id ORDER BY node_id
SELECT json_build_object('node', node_id, 'peak', max(used_bytes), 'since', min(time)) FROM heap GROUP BY node_id ORDER BY node_id
SELECT node_id, age(max(time), min(time)), count(*) FROM heap WHERE used_bytes > (SELECT percentile_cont(0.75) WITHIN GROUP (ORDER BY used_bytes) FROM heap) GROUP BY node_id ORDER BY node_id
SELECT id, max(used_bytes) OVER (PARTITION BY node_id ORDER BY time RANGE interval '45 minutes' PRECEDING) FROM heap ORDER BY id LIMIT 40
SELECT format('%s: %s', node_id, to_char(max(used_bytes), 'FM999,999,999,990.0')) FROM heap GROUP BY node_id ORDER BY node_id
SELECT step, coalesce(max(used_bytes), 0) FROM generate_series((SELECT date_trunc('hour', min(time)) FROM heap), (SELECT max(time) FROM heap), '3 hours') step LEFT JOIN heap ON time >= step AND time < step + '3 hours' GROUP BY step ORDER BY step
SELECT CASE WHEN extract(hour FROM time) < 3 THEN 'night' ELSE 'day' END AS part, count(DISTINCT used_bytes), ceil(avg(used_bytes)) FROM heap GROUP BY 1 ORDER BY 1
SELECT trunc(ln(used_bytes + 1)) AS magnitude, count(*) FROM heap WHERE used_bytes BETWEEN '1' AND 1e9 GROUP BY 1 ORDER BY 1
-- heap.cpu_percent
SELECT node_id, min(cpu_percent), max(cpu_percent), max(cpu_percent) - min(cpu_percent) AS spread, max(cpu_percent) / nullif(min(cpu_percent), 0) AS factor FROM heap GROUP BY node_id ORDER BY node_id
SELECT node_id, round((avg(cpu_percent) / avg(avg(cpu_percent)) OVER ())::numeric, 3) AS against_fleet FROM heap GROUP BY node_id ORDER BY 2 DESC, 1
SELECT node_id FROM heap GROUP BY node_id HAVING avg(cpu_percent) > 1.01 * (SELECT avg(cpu_percent) FROM heap) ORDER BY 1
SELECT date_bin('2 hours', time, TIMESTAMPTZ '2026-01-01') AS step, round(avg(cpu_percent)::numeric, 1), max(cpu_percent), count(*) FROM heap GROUP BY step ORDER BY step
SELECT to_char(time, 'Dy HH24') AS hour, percentile_disc(0.9) WITHIN GROUP (ORDER BY cpu_percent) FROM heap GROUP BY hour ORDER BY min(time)
SELECT time::date AS day, node_service, round(stddev_pop(cpu_percent)::numeric), sum(cpu_percent)::bigint / 100 FROM heap GROUP BY 1, 2 ORDER BY 1, 2
SELECT round(avg(cpu_percent) FILTER (WHERE time >= last - interval '2 hours')::numeric, 2) AS lately, round(avg(cpu_percent) FILTER (WHERE time < last - interval '2 hours')::numeric, 2) AS earlier FROM heap, (SELECT max(time) AS last FROM heap) l
SELECT DISTINCT ON (node_id) node_id, time::text, cpu_percent::text FROM heap ORDER BY node_id, heap.cpu_percent DESC, id
SELECT id, abs(cpu_percent - lag(cpu_percent) OVER (PARTITION BY node_id ORDER BY time)) AS jump FROM heap ORDER BY jump DESC NULLS LAST, id LIMIT 5
SELECT node_id, round((regr_slope(cpu_percent, extract(epoch FROM time)) * 3600)::numeric, 2) AS per_hour FROM heap GROUP BY node_id ORDER BY node_id
WITH bounds AS (SELECT min(cpu_percent) AS low, max(cpu_percent) + 1 AS high FROM heap) SELECT width_bucket(cpu_percent, low, high, 8) AS bucket, count(*), min(cpu_percent) || ' to ' || max(cpu_percent) FROM heap, bounds GROUP BY 1 ORDER BY 1
SELECT unnest(ARRAY[50, 90, 99]) AS p, unnest(percentile_cont(ARRAY[0.5, 0.9, 0.99]) WITHIN GROUP (ORDER BY cpu_percent)) AS value FROM heap
SELECT node_id, (array_agg(cpu_percent ORDER BY time DESC))[1:3], string_agg(round(cpu_percent)::text, ' ' ORDER BY time) FILTER (WHERE id < 12) FROM heap GROUP BY node_id ORDER BY node_id
SELECT json_build_object('node', node_id, 'peak', max(cpu_percent), 'since', min(time)) FROM heap GROUP BY node_id ORDER BY node_id
SELECT node_id, age(max(time), min(time)), count(*) FROM heap WHERE cpu_percent > (SELECT percentile_cont(0.75) WITHIN GROUP (ORDER BY cpu_percent) FROM heap) GROUP BY node_id ORDER BY node_id
SELECT id, max(cpu_percent) OVER (PARTITION BY node_id ORDER BY time RANGE interval '45 minutes' PRECEDING) FROM heap ORDER BY id LIMIT 40
SELECT format('%s: %s', node_id, to_char(max(cpu_percent), 'FM999,999,999,990.0')) FROM heap GROUP BY node_id ORDER BY node_id
SELECT step, coalesce(max(cpu_percent), 0) FROM generate_series((SELECT date_trunc('hour', min(time)) FROM heap), (SELECT max(time) FROM heap), '3 hours') step LEFT JOIN heap ON time >= step AND time < step + '3 hours' GROUP BY step ORDER BY step
SELECT CASE WHEN extract(hour FROM time) < 3 THEN 'night' ELSE 'day' END AS part, count(DISTINCT cpu_percent), ceil(avg(cpu_percent)) FROM heap GROUP BY 1 ORDER BY 1
SELECT trunc(ln(cpu_percent + 1)) AS magnitude, count(*) FROM heap WHERE cpu_percent BETWEEN '1' AND 1e9 GROUP BY 1 ORDER BY 1
-- heap.gc_count
SELECT node_id, min(gc_count), max(gc_count), max(gc_count) - min(gc_count) AS spread, max(gc_count) / nullif(min(gc_count), 0) AS factor FROM heap GROUP BY node_id ORDER BY node_id
SELECT node_id, round((avg(gc_count) / avg(avg(gc_count)) OVER ())::numeric, 3) AS against_fleet FROM heap GROUP BY node_id ORDER BY 2 DESC, 1
SELECT node_id FROM heap GROUP BY node_id HAVING avg(gc_count) > 1.01 * (SELECT avg(gc_count) FROM heap) ORDER BY 1
SELECT date_bin('2 hours', time, TIMESTAMPTZ '2026-01-01') AS step, round(avg(gc_count)::numeric, 1), max(gc_count), count(*) FROM heap GROUP BY step ORDER BY step
SELECT to_char(time, 'Dy HH24') AS hour, percentile_disc(0.9) WITHIN GROUP (ORDER BY gc_count) FROM heap GROUP BY hour ORDER BY min(time)
SELECT time::date AS day, node_service, round(stddev_pop(gc_count)::numeric), sum(gc_count)::bigint / 100 FROM heap GROUP BY 1, 2 ORDER BY 1, 2
SELECT round(avg(gc_count) FILTER (WHERE time >= last - interval '2 hours')::numeric, 2) AS lately, round(avg(gc_count) FILTER (WHERE time < last - interval '2 hours')::numeric, 2) AS earlier FROM heap, (SELECT max(time) AS last FROM heap) l
SELECT DISTINCT ON (node_id) node_id, time::text, gc_count::text FROM heap ORDER BY node_id, heap.gc_count DESC, id
SELECT id, abs(gc_count - lag(gc_count) OVER (PARTITION BY node_id ORDER BY time)) AS jump FROM heap ORDER BY jump DESC NULLS LAST, id LIMIT 5
SELECT node_id, round((regr_slope(gc_count, extract(epoch FROM time)) * 3600)::numeric, 2) AS per_hour FROM heap GROUP BY node_id ORDER BY node_id
WITH bounds AS (SELECT min(gc_count) AS low, max(gc_count) + 1 AS high FROM heap) SELECT width_bucket(gc_count, low, high, 8) AS bucket, count(*), min(gc_count) || ' to ' || max(gc_count) FROM heap, bounds GROUP BY 1 ORDER BY 1
SELECT unnest(ARRAY[50, 90, 99]) AS p, unnest(percentile_cont(ARRAY[0.5, 0.9, 0.99]) WITHIN GROUP (ORDER BY gc_count)) AS value FROM heap
SELECT node_id, (array_agg(gc_count ORDER BY time DESC))[1:3], string_agg(round(gc_count)::text, ' ' ORDER BY time) FILTER (WHERE id < 12) FROM heap GROUP BY node_id ORDER BY node_id
SELECT json_build_object('node', node_id, 'peak', max(gc_count), 'since', min(time)) FROM heap GROUP BY node_id ORDER BY node_id
SELECT node_id, age(max(time), min(time)), count(*) FROM heap WHERE gc_count > (SELECT percentile_cont(0.75) WITHIN GROUP (ORDER BY gc_count) FROM heap) GROUP BY node_id ORDER BY node_id
SELECT id, max(gc_count) OVER (PARTITION BY node_id ORDER BY time RANGE interval '45 minutes' PRECEDING) FROM heap ORDER BY id LIMIT 40
SELECT format('%s: %s', node_id, to_char(max(gc_count), 'FM999,999,999,990.0')) FROM heap GROUP BY node_id ORDER BY node_id
SELECT step, coalesce(max(gc_count), 0) FROM generate_series((SELECT date_trunc('hour', min(time)) FROM heap), (SELECT max(time) FROM heap), '3 hours') step LEFT JOIN heap ON time >= step AND time < step + '3 hours' GROUP BY step ORDER BY step
SELECT CASE WHEN extract(hour FROM time) < 3 THEN 'night' ELSE 'day' END AS part, count(DISTINCT gc_count), ceil(avg(gc_count)) FROM heap GROUP BY 1 ORDER BY 1
SELECT trunc(ln(gc_count + 1)) AS magnitude, count(*) FROM heap WHERE gc_count BETWEEN '1' AND 1e9 GROUP BY 1 ORDER BY 1
