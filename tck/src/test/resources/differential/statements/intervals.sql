SELECT interval '1 day', interval '24 hours', interval '1 day 2 hours 3 minutes 4.5 seconds', interval '1 mon 1 day'
SELECT interval '1.5 days', interval '1.5 months', interval '1.5 years', interval '0.5 weeks', interval '1.25 hours'
SELECT interval '2 weeks', interval '1 decade', interval '1 century 1 millennium', interval '250 ms', interval '5000 microseconds'
SELECT interval '1h', interval '30m', interval '15s', interval '7d', interval '1w', interval '1y', interval '1h30m'
SELECT interval '-1 day', interval '1 day ago', interval '-1 day +2 hours', interval '@ 1 year 2 mons ago', interval '- 5 min'
SELECT interval '10:30', interval '10:30:15.5', interval '-01:30', interval '100:00:00', interval '3 04:05:06', interval '05:06.7'
SELECT interval '1-2', interval '1-2 3 4:05:06', interval '-1-2', interval '90', interval '0'
SELECT interval 'P1Y2M3DT4H5M6S', interval 'PT15M', interval 'P2W', interval 'PT0.5S', interval 'P-1D'
SELECT interval '3' day, interval '90' minute, interval '1.5' second, interval '14' month, interval '2' year, interval '36' hour
SELECT interval '1.5' day, interval '1.9' hour, interval '1 02:03:04' day to minute, interval '1 02' day to hour
SELECT interval '1-6' year to month, interval '2:03' minute to second, interval '2:03' hour to minute, interval '1 2:03:04.5' day to second
SELECT '1 hour'::interval, CAST('2 days' AS interval), '1 year'::interval::text, TIME '10:30'::interval, interval '26 hours'::time
SELECT id, span::interval, span::interval::text, 'took ' || span::interval FROM samples ORDER BY id
SELECT id, -span::interval, span::interval + interval '1 mon 1 day 1 hour', span::interval - '25 hours' FROM samples ORDER BY id
SELECT id, span::interval * 2, 3 * span::interval, span::interval * 0.5, span::interval * 1.1, span::interval * -2.5 FROM samples ORDER BY id
SELECT id, span::interval / 2, span::interval / 7, span::interval / 0.3, span::interval / -4 FROM samples ORDER BY id
SELECT id, i4 * interval '1 second', f8 * interval '1 ms', n * interval '1 minute', i2 * interval '1 mon 1 day' FROM samples WHERE id <> 7 ORDER BY id
SELECT id, span::interval = interval '1 day', span::interval > '30 days', span::interval >= interval '720 hours', span::interval < '0' FROM samples ORDER BY id
SELECT id FROM samples ORDER BY span::interval, id
SELECT id FROM samples ORDER BY span::interval DESC NULLS LAST, id LIMIT 5
SELECT id FROM samples WHERE span::interval BETWEEN '1 hour' AND '2 days' ORDER BY id
SELECT id FROM samples WHERE span::interval IN ('1 day', '30 days') ORDER BY id
SELECT count(DISTINCT span::interval), count(span) FROM samples
SELECT count(*) FROM samples GROUP BY span::interval
SELECT a.id, b.id FROM samples a JOIN samples b ON a.span::interval = b.span::interval ORDER BY 1, 2
SELECT min(span::interval), max(span::interval), sum(span::interval), avg(span::interval) FROM samples
SELECT sum(ts::time), avg(ts::time), min(ts::time) FROM samples
SELECT state, avg(shipped - placed), max(shipped - placed), sum(shipped - placed) FROM orders GROUP BY state ORDER BY state
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY shipped - placed), percentile_disc(0.9) WITHIN GROUP (ORDER BY shipped - placed) FROM orders
SELECT id, sum(span::interval) OVER (ORDER BY id) FROM samples ORDER BY id
SELECT id, extract(year FROM span::interval), extract(month FROM span::interval), extract(day FROM span::interval), extract(quarter FROM span::interval) FROM samples ORDER BY id
SELECT id, extract(hour FROM span::interval), extract(minute FROM span::interval), extract(second FROM span::interval), extract(milliseconds FROM span::interval) FROM samples ORDER BY id
SELECT id, extract(epoch FROM span::interval), date_part('epoch', span::interval), date_part('day', tz - ts), extract(hour FROM tz - ts) FROM samples ORDER BY id
SELECT id, extract(epoch FROM tz - ts) / 60, round(extract(epoch FROM tz - ts) / 86400, 2), extract(month FROM tz - ts) FROM samples ORDER BY id
SELECT id, justify_hours(span::interval), justify_days(span::interval), justify_interval(span::interval) FROM samples ORDER BY id
SELECT justify_interval(interval '1 mon -1 hour'), justify_hours(interval '-1 day 30 hours'), justify_days(interval '-1 mon 45 days')
SELECT id, date_trunc('hour', span::interval), date_trunc('day', span::interval), date_trunc('year', span::interval), date_trunc('second', tz - ts) FROM samples ORDER BY id
SELECT make_interval(), make_interval(1, 2), make_interval(1, 2, 3, 4, 5, 6, 7.5), make_interval(0, 0, 0, -1, 25)
SELECT make_interval(days => 10), make_interval(hours => 1, mins => 30), make_interval(secs => 90.25), make_interval(1, weeks => 2)
SELECT id, make_interval(mins => i4), tz + make_interval(days => i2), make_interval(secs => n) FROM samples ORDER BY id
SELECT id, to_char(span::interval, 'HH24:MI:SS'), to_char(span::interval, 'YYYY MM DD "days" HH12 MS') FROM samples WHERE id <> 8 ORDER BY id
SELECT to_char(interval '-90 minutes', 'HH24:MI'), to_char(12345 * interval '1 second', 'FMHH24"h" MI"m" SS"s"')
SELECT id, coalesce(span::interval, '0'), nullif(span::interval, '24 hours'), greatest(span::interval, interval '2 days', '1 hour') FROM samples WHERE id NOT IN (2, 3) ORDER BY id
SELECT id, CASE WHEN b THEN interval '1 month' ELSE interval '1 day' END, CASE WHEN b THEN tz - ts END FROM samples ORDER BY id
SELECT interval '1 year' UNION ALL SELECT interval '1 hour' UNION ALL SELECT NULL UNION ALL SELECT '5 min'
SELECT * FROM (VALUES ('short', interval '5 minutes'), ('long', interval '1 month')) v (name, length) ORDER BY length DESC
SELECT name, count(*) FROM (VALUES ('1h', interval '1 hour'), ('1d', interval '1 day')) w (name, length) JOIN requests ON time > TIMESTAMPTZ '2026-10-26 12:00' - length GROUP BY name ORDER BY name
SELECT (SELECT max(tz - ts) FROM samples) > interval '1 year', isfinite(interval '1 day')
SELECT latency_ms * interval '1 ms' > interval '0.5 s', count(*) FROM requests GROUP BY 1 ORDER BY 1
