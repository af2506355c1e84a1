-- Literals and casts
SELECT TIMESTAMP '2026-03-29 02:30', TIMESTAMPTZ '2026-03-29 02:30', TIMESTAMPTZ '2026-10-25 02:30'
SELECT TIMESTAMP WITH TIME ZONE '2026-03-08 02:30', TIMESTAMP WITH TIME ZONE '2026-11-01 01:30'
SELECT TIMESTAMP WITHOUT TIME ZONE '2026-01-02 03:04:05+09', '2026-01-02T03:04:05Z'::timestamp
SELECT '2026-01-02T03:04:05.678+05:30'::timestamptz, '2026-01-02 03:04:05 -0800'::timestamptz, '2026-01-02 03:04-3'::timestamptz
SELECT '2026-07-01 12:00 Europe/Berlin'::timestamptz, '2026-07-01 12:00 america/new_york'::timestamptz
SELECT '2026-07-01 12:00 CET'::timestamptz, '2026-07-01 12:00 CEST'::timestamptz, '2026-07-01 12:00 PST'::timestamptz, '2026-07-01 12:00 UTC'::timestamptz
SELECT '2026-01-02 23:30-05'::date, '2026/01/02'::date, '20260102'::date, '1/2/2026'::date, '2026-1-2'::date
SELECT 'Jan 5, 2026'::date, '5 January 2026'::date, '05-Jan-2026'::date, '2026-Jan-05'::date
SELECT 'Mon, 5 Jan 2026 10:00:00 GMT'::timestamptz, 'January 5, 2026 10:30 PM'::timestamp, '20260105T103000'::timestamp
SELECT '2026-01-02 24:00'::timestamp, '2026-12-31 23:59:60'::timestamp, 'epoch'::timestamp, 'epoch'::timestamptz
SELECT '10:30'::time, '1:2:3'::time, '10:30:15.25'::time, '12:00 AM'::time, '2026-01-02 10:30:00'::time, '103015'::time
SELECT 'today'::date = current_date, 'tomorrow'::date - 'yesterday'::date, 'now'::timestamptz = now()
SELECT count(*) FROM samples WHERE tz > 'yesterday' AND tz > '2040-01-01'
SELECT id, tz::text, ts::text, d::text, ts::time::text FROM samples ORDER BY id
SELECT id, tz::timestamp, tz::date, tz::time FROM samples ORDER BY id
SELECT id, ts::timestamptz, d::timestamptz, d::timestamp, ts::date FROM samples ORDER BY id
SELECT id, CAST(tz AS timestamp without time zone), CAST(ts AS timestamp with time zone) FROM samples ORDER BY id
SELECT id, tz::text::timestamptz = tz, ts::text::timestamptz, tz::text::timestamp, tz::text::date FROM samples ORDER BY id
SELECT id, tz::timestamptz(0), ts::timestamp(0), ts::timestamp(1), ts::time(0), tz::timestamp(2) with time zone FROM samples WHERE id <> 3 ORDER BY id
SELECT id, 'at ' || tz, concat(ts, ' / ', tz, ' / ', d) FROM samples ORDER BY id
SELECT '0099-01-02'::date::text, '12345-01-02 03:04'::timestamp::text, '0044-03-15 BC'::date::text
SELECT '1890-01-01 12:00Z'::timestamptz::text, '1943-07-01 12:00Z'::timestamptz::text, '2200-07-01 12:00Z'::timestamptz::text
-- The clock
SELECT now() = current_timestamp, localtimestamp = now()::timestamp, current_date = now()::date, localtime = now()::time
SELECT now() - now(), date_trunc('day', now()) = current_date, transaction_timestamp() = now()
SELECT date_trunc('year', now()) - date_trunc('year', now()), extract(year FROM current_timestamp(0)) > 2000, extract(year FROM localtimestamp(2)) > 2000
SELECT count(*) FROM requests WHERE time > now() - interval '200 years'
SELECT count(*) FROM samples WHERE d < current_date - interval '20 years'
SELECT count(*) FROM samples WHERE ts < current_date - 7300
SELECT age(now() - interval '1 hour', now() - interval '1 hour'), age(current_date), age(current_date::timestamp - interval '1 day')
-- Comparisons
SELECT id FROM samples WHERE tz > '2026-10-25 02:00' ORDER BY id
SELECT id FROM samples WHERE tz >= DATE '2026-03-29' AND tz < DATE '2026-03-30' ORDER BY id
SELECT id FROM samples WHERE tz BETWEEN '2026-03-29' AND '2026-10-25 02:30' ORDER BY id
SELECT id FROM samples WHERE tz IN ('2026-03-29 01:00Z', '2026-10-25 02:30', '1985-07-01 12:00') ORDER BY id
SELECT id FROM samples WHERE d IN ('2026-03-29', DATE '1970-01-01') ORDER BY id
SELECT id, ts < tz, ts = tz, d < tz, d = ts, d <= ts, tz <> d FROM samples ORDER BY id
SELECT id, ts IS DISTINCT FROM tz, d IS NOT DISTINCT FROM ts FROM samples ORDER BY id
SELECT id FROM samples WHERE d < TIMESTAMP '2026-03-29 00:00:01' AND d >= TIMESTAMP '2024-02-29 10:00' ORDER BY id
SELECT id FROM samples WHERE d <= TIMESTAMP '2026-03-29 00:00' AND TIMESTAMP '2024-02-29 00:00' < d ORDER BY id
SELECT id FROM samples WHERE d > TIMESTAMPTZ '2026-03-28 23:30Z' ORDER BY id
SELECT id, greatest(ts, tz), least(d, ts), coalesce(d, tz), nullif(ts, d) FROM samples ORDER BY id
SELECT id, CASE WHEN b THEN ts ELSE tz END, CASE WHEN b THEN d ELSE '2020-01-01' END, coalesce(tz, '2020-01-01') FROM samples ORDER BY id
SELECT ts FROM samples UNION SELECT tz FROM samples
SELECT d FROM samples UNION ALL SELECT ts FROM samples
SELECT tz FROM samples INTERSECT SELECT TIMESTAMP '2026-10-25 02:30'
SELECT * FROM (VALUES (DATE '2026-01-01'), (TIMESTAMPTZ '2026-07-01 10:00'), (NULL)) v (t)
SELECT a.id, b.id FROM samples a JOIN samples b ON a.ts::date = b.tz::date ORDER BY 1, 2
SELECT a.id, b.id FROM samples a JOIN samples b ON a.ts = b.tz ORDER BY 1, 2
SELECT id FROM samples WHERE ts IN (SELECT tz FROM samples) ORDER BY id
SELECT id FROM samples WHERE ts::time BETWEEN '02:00' AND '12:00' ORDER BY id
SELECT (DATE '2026-01-01', DATE '2026-02-01') OVERLAPS (DATE '2026-02-01', DATE '2026-03-01')
-- Zones
SELECT id, tz AT TIME ZONE 'Europe/Berlin', tz AT TIME ZONE 'UTC', tz AT TIME ZONE 'asia/kathmandu' FROM samples ORDER BY id
SELECT id, ts AT TIME ZONE 'Europe/Berlin', ts AT TIME ZONE 'America/St_Johns', ts AT TIME ZONE 'UTC' FROM samples ORDER BY id
SELECT id, ts AT TIME ZONE 'UTC' AT TIME ZONE 'America/Los_Angeles' FROM samples ORDER BY id
SELECT id, tz AT TIME ZONE 'CET', tz AT TIME ZONE 'PST', tz AT TIME ZONE 'EST5EDT', tz AT TIME ZONE 'Etc/GMT-3' FROM samples WHERE id <> 10 ORDER BY id
SELECT id, tz AT TIME ZONE '+02:00', tz AT TIME ZONE 'UTC+3', tz AT TIME ZONE '-5' FROM samples ORDER BY id
SELECT id, tz AT TIME ZONE INTERVAL '+05:30', ts AT TIME ZONE INTERVAL '-8 hours' FROM samples ORDER BY id
SELECT id, d AT TIME ZONE 'Asia/Tokyo', timezone('Asia/Tokyo', tz), timezone('Australia/Lord_Howe', ts) FROM samples ORDER BY id
SELECT id, tz AT TIME ZONE CASE WHEN b THEN 'Asia/Tokyo' ELSE 'America/Sao_Paulo' END FROM samples ORDER BY id
SELECT z, TIMESTAMPTZ '2026-07-01 12:00Z' AT TIME ZONE z FROM (VALUES ('Europe/Dublin'), ('Pacific/Chatham'), ('Africa/Casablanca'), (NULL)) v (z)
SELECT '2026-07-01 12:00' AT TIME ZONE 'Asia/Tokyo', TIMESTAMP '2026-07-01 12:00' AT TIME ZONE current_setting('TimeZone')
SELECT id, date_trunc('day', tz, 'America/New_York'), date_trunc('hour', tz, 'Asia/Kolkata') FROM samples ORDER BY id
SELECT id, extract(timezone FROM tz), extract(timezone_hour FROM tz), extract(timezone_minute FROM tz) FROM samples ORDER BY id
SELECT date_trunc('day', time AT TIME ZONE 'Europe/Berlin') AT TIME ZONE 'Europe/Berlin', count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT (time AT TIME ZONE 'America/New_York')::date, count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT extract(hour FROM time AT TIME ZONE 'Europe/Berlin'), count(*) FROM requests GROUP BY 1 ORDER BY 1
-- Fields
SELECT id, extract(year FROM tz), extract(month FROM tz), extract(day FROM tz), extract(hour FROM tz), extract(minute FROM tz) FROM samples ORDER BY id
SELECT id, extract(second FROM tz), extract(milliseconds FROM tz), extract(microseconds FROM ts) FROM samples ORDER BY id
SELECT id, extract(dow FROM tz), extract(isodow FROM ts), extract(doy FROM d), extract(dow FROM d) FROM samples ORDER BY id
SELECT id, extract(week FROM d), extract(isoyear FROM d), extract(quarter FROM tz) FROM samples ORDER BY id
SELECT id, extract(decade FROM d), extract(century FROM ts), extract(millennium FROM tz) FROM samples ORDER BY id
SELECT id, extract(epoch FROM tz), extract(epoch FROM ts), extract(epoch FROM d), extract(epoch FROM ts::time) FROM samples ORDER BY id
SELECT id, extract(julian FROM d), extract(julian FROM ts) FROM samples ORDER BY id
SELECT id, extract(epoch FROM tz)::text, extract(second FROM ts)::text, extract(milliseconds FROM ts)::text, extract(year FROM d)::text FROM samples ORDER BY id
SELECT id, extract('epoch' FROM tz), EXTRACT(HOURS FROM ts), extract("day" FROM d), extract(mins FROM ts::time) FROM samples ORDER BY id
SELECT id, date_part('hour', tz), date_part('epoch', tz), date_part('second', ts), date_part('dow', d), date_part('hour', d) FROM samples ORDER BY id
SELECT id, date_part('epoch', d), date_part('DAY', tz), date_part('milliseconds', ts) FROM samples ORDER BY id
SELECT id, extract(minute FROM tz) / 15, extract(hour FROM ts)::int / 6, floor(extract(minute FROM ts) / 15) * 15 FROM samples ORDER BY id
SELECT id, extract(epoch FROM tz)::bigint, (extract(epoch FROM tz) * 1000)::bigint, extract(doy FROM tz) % 7 FROM samples ORDER BY id
SELECT count(*) FROM requests WHERE extract(dow FROM time) IN (0, 6)
SELECT count(*) FROM requests WHERE extract(hour FROM time) BETWEEN 9 AND 17
SELECT extract(isodow FROM time), extract(hour FROM time), count(*) FROM requests GROUP BY 1, 2 ORDER BY 1, 2
SELECT extract(year FROM placed) || '-Q' || extract(quarter FROM placed), sum(total) FROM orders GROUP BY 1 ORDER BY 1
-- Rounding
SELECT id, date_trunc('second', tz), date_trunc('minute', tz), date_trunc('hour', tz), date_trunc('milliseconds', tz), date_trunc('microseconds', tz) FROM samples ORDER BY id
SELECT id, date_trunc('day', tz), date_trunc('week', tz), date_trunc('month', tz), date_trunc('quarter', tz), date_trunc('year', tz) FROM samples ORDER BY id
SELECT id, date_trunc('hour', ts), date_trunc('day', ts), date_trunc('week', ts), date_trunc('MONTH', ts) FROM samples ORDER BY id
SELECT id, date_trunc('decade', ts), date_trunc('century', tz), date_trunc('millennium', ts) FROM samples WHERE ts > '2001-01-01' ORDER BY id
SELECT id, date_trunc('month', d), date_trunc('week', d)::date, date_trunc('hour', ts::time) FROM samples ORDER BY id
SELECT date_trunc('hour', time), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT date_trunc('day', time), count(*), min(time), max(time) FROM requests GROUP BY 1 ORDER BY 1
SELECT time::date, count(*) FROM requests GROUP BY time::date ORDER BY 1
SELECT date(time), count(*) FROM requests GROUP BY date(time) ORDER BY 1
SELECT date_trunc('hour', time), max(used_bytes) FROM heap GROUP BY date_trunc('hour', time) ORDER BY 1
SELECT id, date_bin('15 minutes', tz, '2000-01-01'), date_bin('1 day', tz, TIMESTAMPTZ '2026-01-01 06:00') FROM samples ORDER BY id
SELECT id, date_bin(INTERVAL '90 seconds', ts, TIMESTAMP '2030-01-01 00:00:07'), date_bin('7 days', d, DATE '2001-01-01') FROM samples ORDER BY id
SELECT date_bin('6 hours', time, '2026-10-24'), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT to_timestamp(floor(extract(epoch FROM time) / 3600) * 3600), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT date_trunc('hour', time) + floor(date_part('minute', time) / 15) * interval '15 min', count(*) FROM requests GROUP BY 1 ORDER BY 1
-- Arithmetic
SELECT id, tz + interval '1 day', tz + interval '24 hours', tz - interval '1 day', tz - interval '24 hours' FROM samples ORDER BY id
SELECT id, tz + interval '1 month', tz - interval '7 months', tz + interval '1 year 1 day 1 hour' FROM samples ORDER BY id
SELECT id, ts + interval '1 month 1 day', ts - interval '1 year', interval '90 min' + ts FROM samples ORDER BY id
SELECT id, d + 1, d - 30, 7 + d, d + i2, d - DATE '2026-01-01', d - '2026-01-01' FROM samples ORDER BY id
SELECT id, d + interval '1 day', d - interval '1 month', d + interval '36 hours', d + TIME '10:30', TIME '10:30' + d FROM samples ORDER BY id
SELECT id, tz - ts, ts - d, tz - d, tz - '2026-01-01', '2026-01-01' - ts FROM samples ORDER BY id
SELECT id, ts::time + interval '23 hours', ts::time - interval '1 day 3 hours', ts::time - TIME '12:00' FROM samples ORDER BY id
SELECT id, tz + '1 day', ts + '90 minutes', tz + span::interval, ts - span::interval, d + span::interval FROM samples ORDER BY id
SELECT id, tz + i2 * interval '1 day', tz + interval '1 hour' * i2, ts + (i2 || ' days')::interval FROM samples ORDER BY id
SELECT id, tz + (tz - ts), ts + (tz - tz), tz - (tz - TIMESTAMPTZ '2026-01-01') FROM samples ORDER BY id
SELECT id, date_trunc('month', tz) + interval '1 month' - interval '1 day', (date_trunc('month', d) + interval '1 month - 1 day')::date FROM samples ORDER BY id
SELECT id, age(tz, ts), age(ts, d), age(d, DATE '2000-03-31'), age(TIMESTAMP '2026-03-01', ts) FROM samples ORDER BY id
SELECT name, extract(year FROM age(DATE '2026-10-25', signed_up)), DATE '2026-10-25' - signed_up FROM customers ORDER BY id
SELECT id, shipped - placed::date, shipped - placed FROM orders ORDER BY id
SELECT max(time) - min(time), extract(epoch FROM max(time) - min(time)) / 3600 FROM requests
SELECT count(*) FROM requests WHERE TIMESTAMPTZ '2026-10-26' - time < interval '1 day 2 hours'
SELECT count(*) FROM requests WHERE time - TIMESTAMPTZ '2026-10-24' > '36 hours'
SELECT count(*) FROM requests WHERE time >= TIMESTAMPTZ '2026-10-26' - interval '1 day' AND time < '2026-10-26'
SELECT DATE '2026-01-31' + NULL::int, tz + NULL::interval, NULL::timestamptz - tz, date_trunc('day', NULL::timestamp) FROM samples WHERE id = 1
-- Making times
SELECT make_date(2024, 2, 29), make_time(8, 15, 23.5), make_timestamp(2026, 3, 29, 2, 30, 0.25)
SELECT make_timestamptz(2026, 3, 29, 2, 30, 0), make_timestamptz(2026, 7, 1, 12, 0, 0, 'America/New_York'), make_timestamptz(2026, 7, 1, 12, 0, 0, '+02')
SELECT id, make_date(extract(year FROM d)::int, 1, 1), isfinite(tz), isfinite(d) FROM samples ORDER BY id
SELECT to_timestamp(0), to_timestamp(1700000000), to_timestamp(1700000000.5), to_timestamp(-1.25::float8)
SELECT id, to_timestamp(i8 / 1000), to_timestamp(i8 / 1000.0), to_timestamp(i4) FROM samples ORDER BY id
SELECT TIMESTAMPTZ 'epoch' + 1700000000123 * interval '1 millisecond', TIMESTAMP 'epoch' + 1700000000 * INTERVAL '1 second'
-- Templates
SELECT id, to_char(tz, 'YYYY-MM-DD HH24:MI:SS'), to_char(ts, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), to_char(d, 'DD.MM.YYYY') FROM samples ORDER BY id
SELECT id, to_char(tz, 'HH24:MI TZ'), to_char(tz, 'OF TZH:TZM tz'), to_char(ts, 'OF|TZ|') FROM samples ORDER BY id
SELECT id, to_char(tz, 'Dy, DD Mon YYYY HH12:MI am'), to_char(ts, 'FMDay, FMMonth FMDDth, YYYY'), to_char(d, 'Day Month') FROM samples ORDER BY id
SELECT id, to_char(d, 'IYYY-"W"IW-ID'), to_char(d, 'WW W Q DDD IDDD D J CC'), to_char(d, 'YYY YY Y IY I Y,YYY RM rm BC a.d.') FROM samples ORDER BY id
SELECT id, to_char(ts, 'SSSS US FF1 FF3 FF6 P.M.'), to_char(ts::time, 'HH24:MI:SS'), to_char(ts, 'yyyymmddhh24miss') FROM samples ORDER BY id
SELECT to_char(time, 'YYYY-MM-DD HH24:00'), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT to_char(placed, 'YYYY-MM'), to_char(placed, 'Mon'), sum(total) FROM orders GROUP BY 1, 2 ORDER BY 1
SELECT to_timestamp('2026-03-29 02:30', 'YYYY-MM-DD HH24:MI'), to_timestamp('25/10/2026 02:30:15.5', 'DD/MM/YYYY HH24:MI:SS.MS')
SELECT to_timestamp('2026-07-01 12:00 -03:30', 'YYYY-MM-DD HH24:MI TZH:TZM'), to_timestamp('2026-07-01T12:00:00', 'YYYY-MM-DD"T"HH24:MI:SS')
SELECT to_timestamp('31/Jan/2026:10:05:07', 'DD/Mon/YYYY:HH24:MI:SS'), to_timestamp('2026/01/05', 'YYYY-MM-DD'), to_timestamp('2026-01-05', 'YYYY-MM-DD HH24:MI')
SELECT to_date('20260131', 'YYYYMMDD'), to_date('5 March 26', 'DD Month YY'), to_date('2026-01-31 23:00', 'YYYY-MM-DD'), to_date('2026 060', 'YYYY DDD')
SELECT to_date('  2026   1   5', 'YYYY MM DD'), to_date('2026-02', 'YYYY-MM'), to_date('202653', 'IYYYIW'), to_date('Monday, 5th Jan 2026', 'Day, DDth Mon YYYY')
SELECT id, to_timestamp(to_char(tz, 'YYYY-MM-DD HH24:MI:SS.US'), 'YYYY-MM-DD HH24:MI:SS.US') FROM samples ORDER BY id
-- Windows
SELECT id, time - lag(time) OVER (ORDER BY time) FROM requests ORDER BY id
SELECT id, count(*) OVER (ORDER BY time RANGE BETWEEN interval '24 hours' PRECEDING AND CURRENT ROW) FROM requests ORDER BY id
SELECT id, count(*) OVER (ORDER BY time DESC RANGE BETWEEN interval '30 minutes' PRECEDING AND interval '1 hour' FOLLOWING) FROM requests ORDER BY id
SELECT id, sum(total) OVER (ORDER BY shipped RANGE interval '7 days' PRECEDING), count(*) OVER (ORDER BY placed RANGE interval '4 weeks' PRECEDING) FROM orders ORDER BY id
SELECT id, lag(tz, 1, '2020-01-01') OVER (ORDER BY id), first_value(ts) OVER (ORDER BY tz) FROM samples ORDER BY id
SELECT h, count(r.id) FROM generate_series(TIMESTAMPTZ '2026-10-24 20:00Z', TIMESTAMPTZ '2026-10-25 06:00Z', interval '1 hour') h LEFT JOIN requests r ON r.time >= h AND r.time < h + interval '1 hour' GROUP BY h ORDER BY h
SELECT day FROM generate_series(TIMESTAMPTZ '2026-03-07', TIMESTAMPTZ '2026-03-31', '1 day') AS day
SELECT day::date FROM generate_series(DATE '2026-01-31', DATE '2026-06-30', interval '1 month') AS day
-- Edges
SELECT TIMESTAMP '2024-02-29' + interval '1 year', TIMESTAMP '2026-01-31' + interval '1 month' + interval '1 month', TIMESTAMP '2026-01-31' + interval '2 months'
SELECT TIMESTAMPTZ '2026-03-28 02:30' + interval '1 day', TIMESTAMPTZ '2026-03-30 02:30' - interval '1 day', TIMESTAMPTZ '2026-10-26 02:30' - interval '1 day'
SELECT TIMESTAMPTZ '2026-10-25 00:30Z' + interval '0 days', TIMESTAMPTZ '2026-10-25 00:30Z' + interval '1 mon -30 days'
SELECT TIMESTAMPTZ '2026-03-30' - TIMESTAMPTZ '2026-03-29', TIMESTAMPTZ '2026-11-02' - TIMESTAMPTZ '2026-11-01', age(TIMESTAMPTZ '2026-03-30', TIMESTAMPTZ '2026-03-29')
SELECT age(DATE '2026-03-01', DATE '2026-01-31'), age(DATE '2026-01-31', DATE '2026-03-01'), age(TIMESTAMP '2024-03-30 01:00', TIMESTAMP '2024-02-29 02:00')
SELECT date_trunc('day', TIMESTAMPTZ '2018-11-04 12:00Z', 'America/Sao_Paulo'), DATE '2011-12-30'::timestamp AT TIME ZONE 'Pacific/Apia'
SELECT extract(week FROM DATE '2027-01-01'), extract(isoyear FROM DATE '2027-01-01'), to_char(DATE '2024-12-30', 'IYYY-IW'), date_trunc('week', TIMESTAMP '2027-01-03 23:00')
SELECT extract(century FROM DATE '2000-12-31'), extract(century FROM DATE '2001-01-01'), date_trunc('century', TIMESTAMP '2000-06-01'), extract(decade FROM DATE '1999-01-01')
SELECT extract(epoch FROM TIMESTAMP '1969-12-31 23:59:59.5'), extract(second FROM TIMESTAMP '1969-12-31 23:59:59.5'), TIMESTAMP '1969-12-31 23:59:59.5'::date
SELECT floor(extract(epoch FROM TIMESTAMP '1969-12-31 23:58:00') / 300), floor(-7 / 2.0), floor(7.5 / -0.25), floor(0.9 / 0.3)
SELECT TIMESTAMP '1999-12-31 23:59:59.5'::timestamp(0), TIMESTAMP '2026-12-31 23:59:59.5'::timestamp(0), TIME '10:00:00.05'::time(1)
SELECT make_date(-44, 3, 15)::text
SELECT TIME '23:00' + interval '2 hours', TIME '01:00' - TIME '23:00', TIME '10:00' > '9:00', TIME '10:00' < interval '11 hours'
SELECT DATE '2026-03-01' - 1 - DATE '2026-01-01', DATE '2026-03-01' > '2026-02-28 23:00', TIMESTAMP '2026-03-01' = '2026-03-01'
SELECT date_bin('1 hour', TIMESTAMP '1969-12-31 23:30', TIMESTAMP '2001-01-01 00:10'), date_part('epoch', interval '1 year'), date_part('hour', interval '-100 hours')
SELECT 'infinity'::timestamp > now()
SELECT to_char(TIMESTAMP '2026-01-02 15:04:05', 'HH12:MI:SS AM "on" FMDD Mon'), to_char(TIMESTAMP '2026-01-02', ''), to_char(NULL::date, 'YYYY'), to_char(now(), NULL)
SELECT to_char(TIMESTAMP '2026-01-02 15:04:05', 'yyyy-MM-dd HH:mm:ss'), to_char(TIMESTAMP '2026-01-02 15:04:05', 'YYYY-MM-DDTHH24:MI:SSZ')
SELECT id, to_char(tz, CASE WHEN b THEN 'YYYY' ELSE 'HH24:MI' END), date_part(CASE WHEN b THEN 'year' ELSE 'hour' END, tz) FROM samples ORDER BY id
SELECT count(*) FROM requests WHERE time::date = '2026-10-25' AND time::time < '12:00' AND time::text LIKE '2026-10-25 0%'
