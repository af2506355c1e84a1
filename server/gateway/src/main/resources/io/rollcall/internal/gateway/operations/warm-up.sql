SELECT count(*) FROM pauses
SELECT collector, count(*), avg(duration_ms), max(after_bytes) FROM pauses WHERE duration_ms >= 0 GROUP BY 1 HAVING count(*) > 0
SELECT DISTINCT cause FROM pauses ORDER BY 1 LIMIT 9
SELECT time, cause, before_bytes FROM pauses WHERE cause ILIKE '%a%' AND after_bytes IS NOT NULL ORDER BY duration_ms DESC, time LIMIT 5
SELECT date_trunc('minute', time), count(*) FILTER (WHERE duration_ms > 9), sum(CASE WHEN cause = 'a' THEN 1.0 ELSE 0.0 END) FROM pauses GROUP BY 1 ORDER BY 1
SELECT CAST(floor(extract(epoch FROM time) / 60) * 60 AS bigint), coalesce(cause, ''), stddev(duration_ms) FROM pauses WHERE time BETWEEN now() - INTERVAL '1 millisecond' AND '2200-01-01T00:00:00Z' GROUP BY 1, 2
SELECT to_char(time, 'HH24'), count(DISTINCT regexp_replace(collector, ' .*', '')) FROM pauses WHERE time > to_timestamp('2200', 'YYYY') GROUP BY ROLLUP (1)
SELECT DISTINCT ON (collector) collector, split_part(cause, ' ', 1) FROM pauses WHERE duration_ms < (SELECT 2 * max(duration_ms) FROM pauses) ORDER BY collector, time DESC
SELECT c.collections, sum(p.duration_ms) / nullif(sum(sum(p.duration_ms)) OVER (), 0) FROM pauses p JOIN collectors c ON c.name = p.collector GROUP BY 1
SELECT * FROM (SELECT cause, row_number() OVER (PARTITION BY cause ORDER BY time) AS place FROM pauses WHERE collector IN (SELECT name FROM collectors)) t WHERE place <= 2
SELECT n * 2654435761 % 9973 * 1000003, count(*) AS c, sum(n), avg(n * 1e0) FROM generate_series(1, 20000) s (n) GROUP BY 1 ORDER BY c DESC, 1 LIMIT 5
SELECT CAST(n % 97 AS text), count(DISTINCT CAST(n % 1009 AS text)) FROM generate_series(1, 20000) s (n) GROUP BY 1
