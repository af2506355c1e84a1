SELECT sum(i2), sum(i4), sum(i8), sum(f4), sum(f8), sum(n) FROM samples
SELECT avg(i2), avg(i4), avg(i8), avg(f4), avg(f8), avg(n) FROM samples
SELECT min(i2), max(i4), min(f4), max(n), min(s), max(s), min(d), max(ts), min(tz) FROM samples
SELECT count(*), count(i4), count(DISTINCT i4), count(1), count(NULL), count(DISTINCT s), count(ALL b) FROM samples
SELECT count(*), sum(i4), avg(i8), min(s), bool_and(b), string_agg(s, ','), array_agg(i4), stddev(i4), corr(i4, i8) FROM samples WHERE false
SELECT sum(i8) / count(*), sum(i4) / count(*), sum(i8) / 7, avg(i4) / 2, sum(i8) % 7 FROM samples
SELECT sum(DISTINCT i4), avg(DISTINCT i8), sum(DISTINCT n), max(DISTINCT f8) FROM samples
SELECT sum(1), avg(1), sum(1.5), sum(NULL::int), max('a'), sum(i8)::text, sum(n)::text FROM samples
SELECT sum(9223372036854775807), avg(9223372036854775807) FROM samples
SELECT variance(i4), var_pop(i2), var_samp(n), variance(f4), var_pop(f8) FROM samples
SELECT stddev(i4), stddev_pop(i8), stddev_samp(n), stddev(f4), stddev_pop(f8) FROM samples
SELECT id, stddev(i4), var_pop(i4), stddev_pop(f8) FROM samples GROUP BY id ORDER BY id
SELECT bool_and(b), bool_or(b), every(i4 > -1000), bool_and(NULL::boolean) FROM samples
SELECT bit_and(i4), bit_or(i8), bit_xor(i2), bit_or(1 << id) FROM samples
SELECT corr(f8, i4), covar_pop(n, i4), covar_samp(i8, i2), regr_count(f8, i4) FROM samples
SELECT regr_slope(n, i4), regr_intercept(n, i4), regr_r2(n, i4), regr_avgx(n, i4), regr_avgy(n, i4), regr_sxx(n, i4), regr_syy(n, i4), regr_sxy(n, i4) FROM samples
SELECT corr(1, i4), regr_slope(i4, 1), regr_r2(1, i4), regr_intercept(1, i4), covar_samp(i4, i4) FILTER (WHERE id = 1) FROM samples
SELECT node_id, round(regr_slope(used_bytes, extract(epoch FROM time))::numeric, 2) AS bytes_per_second FROM heap GROUP BY node_id ORDER BY 2 DESC
SELECT node_id, round(corr(used_bytes, gc_count)::numeric, 6), round(regr_r2(used_bytes, extract(epoch FROM time))::numeric, 6) FROM heap GROUP BY node_id ORDER BY 1
SELECT endpoint, corr(latency_ms, bytes) FROM requests GROUP BY endpoint HAVING count(*) > 10 ORDER BY 1
SELECT id, regr_slope(used_bytes, id) OVER (PARTITION BY node_id ORDER BY id ROWS 5 PRECEDING) FROM heap ORDER BY id
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY i4), percentile_cont(0.25) WITHIN GROUP (ORDER BY n DESC), percentile_cont(1) WITHIN GROUP (ORDER BY f8) FROM samples
SELECT percentile_disc(0.5) WITHIN GROUP (ORDER BY s), percentile_disc(0) WITHIN GROUP (ORDER BY tz), percentile_disc(0.9) WITHIN GROUP (ORDER BY n DESC) FROM samples
SELECT percentile_disc(0.07) WITHIN GROUP (ORDER BY id), percentile_disc(0.29) WITHIN GROUP (ORDER BY id) FROM requests WHERE id <= 100
SELECT percentile_cont(ARRAY[0.5, 0.9, 0.99]) WITHIN GROUP (ORDER BY latency_ms) FROM requests
SELECT endpoint, percentile_disc(ARRAY[0.5, NULL, 0.95]) WITHIN GROUP (ORDER BY bytes) FROM requests GROUP BY 1 ORDER BY 1
SELECT (percentile_cont('{0.25,0.75}'::float8[]) WITHIN GROUP (ORDER BY latency_ms))[2] FROM requests
SELECT percentile_cont(0.95) WITHIN GROUP (ORDER BY latency_ms) FILTER (WHERE status = 200), percentile_cont(95 / 100.0) WITHIN GROUP (ORDER BY latency_ms) FROM requests
SELECT mode() WITHIN GROUP (ORDER BY status), mode() WITHIN GROUP (ORDER BY method DESC), mode() WITHIN GROUP (ORDER BY id DESC) FROM requests
SELECT rank(100) WITHIN GROUP (ORDER BY latency_ms) FROM requests
SELECT string_agg(s, '|' ORDER BY id), string_agg(s, '' ORDER BY s DESC), string_agg(id::text, NULL ORDER BY id) FROM samples
SELECT string_agg(name, ', ' ORDER BY region NULLS FIRST, id DESC), string_agg(name, ', ' ORDER BY region DESC NULLS LAST, name) FROM customers
SELECT endpoint, string_agg(DISTINCT method, ','), string_agg(DISTINCT node_id, '+' ORDER BY node_id DESC) FROM requests GROUP BY 1 ORDER BY 1
SELECT state, string_agg(name, E'\n' ORDER BY cpu_ms DESC) FILTER (WHERE NOT daemon) FROM threads GROUP BY 1 ORDER BY 1
SELECT string_agg(name, ',') FROM (SELECT name FROM customers ORDER BY signed_up DESC) ordered
SELECT id, string_agg(name, ',') OVER (ORDER BY id ROWS 2 PRECEDING) FROM customers ORDER BY id
SELECT array_agg(i4 ORDER BY id), array_agg(s ORDER BY id DESC), array_agg(b ORDER BY id), array_agg(n ORDER BY n) FROM samples
SELECT array_agg(tz ORDER BY tz), array_agg(ts ORDER BY id), array_agg(d ORDER BY d DESC), array_agg(f8 ORDER BY id), array_agg(span::interval ORDER BY id) FROM samples
SELECT array_agg(tz ORDER BY id)::text, array_agg(s ORDER BY id)::text, array_agg(f4 ORDER BY id)::text FROM samples
SELECT endpoint, array_agg(DISTINCT status), array_agg(DISTINCT user_id ORDER BY user_id DESC) FROM requests GROUP BY 1 ORDER BY 1
SELECT node_id, (array_agg(used_bytes ORDER BY time DESC))[1], array_agg(id ORDER BY id) FILTER (WHERE cpu_percent > 90) FROM heap GROUP BY 1 ORDER BY 1
SELECT id, array_agg(region) OVER (ORDER BY id) FROM customers ORDER BY id
SELECT array_agg(id) FROM (SELECT id FROM threads ORDER BY cpu_ms DESC LIMIT 3) top
SELECT json_agg(i4 ORDER BY id), json_agg(s ORDER BY id), jsonb_agg(b ORDER BY id), json_agg(tz ORDER BY id) FROM samples
SELECT jsonb_agg(DISTINCT status), json_agg(id ORDER BY id) FILTER (WHERE id < 0) FROM requests
SELECT json_agg(json_build_object('name', name, 'region', region) ORDER BY id), jsonb_agg(jsonb_build_object('id', id) ORDER BY id DESC) FROM customers
SELECT json_object_agg(name, region ORDER BY id), jsonb_object_agg(name, signed_up) FROM customers
SELECT jsonb_object_agg(state, n) FROM (SELECT state, count(*) AS n FROM threads GROUP BY state) counts
SELECT id, jsonb_agg(id) OVER (ORDER BY id) FROM customers ORDER BY id
SELECT count(DISTINCT (method, status)), count(DISTINCT (user_id, cached)), count((user_id, user_id)) FROM requests
SELECT node_id, count(DISTINCT (endpoint, user_id)) FILTER (WHERE status >= 500) FROM requests GROUP BY 1 ORDER BY 1
SELECT count(DISTINCT user_id), count(DISTINCT endpoint), sum(bytes), count(*) FILTER (WHERE cached) FROM requests
SELECT sum(100 / (status - 200)) FILTER (WHERE status <> 200), avg(bytes) FILTER (WHERE false) FROM requests
SELECT avg(CASE WHEN status >= 500 THEN 1 ELSE 0 END), avg((status >= 500)::int), sum(CASE WHEN cached THEN bytes END) FROM requests
SELECT sum(bytes ORDER BY id), max(status ORDER BY id) FROM requests
SELECT method, status, count(*), grouping(method, status), grouping(status) FROM requests GROUP BY ROLLUP (method, status)
SELECT node_service, cached, avg(bytes), sum(latency_ms) FROM requests GROUP BY CUBE (node_service, cached)
SELECT method, endpoint, sum(bytes) FROM requests GROUP BY GROUPING SETS ((method), (endpoint), ())
SELECT avg(n), sum(n), max(n), stddev(n) FROM (SELECT count(*) AS n FROM requests GROUP BY user_id) per_user
SELECT status, count(*), round(100.0 * count(*) / sum(count(*)) OVER (), 2), count(*) / sum(count(*)) OVER () FROM requests GROUP BY status ORDER BY status
SELECT id, sum(i4) OVER w, sum(i8) OVER w, avg(i4) OVER w, avg(n) OVER w, sum(f4) OVER w, stddev(i2) OVER w FROM samples WINDOW w AS (ORDER BY id) ORDER BY id
SELECT id, count(*) FILTER (WHERE b) OVER (ORDER BY id), bool_or(b) OVER (ORDER BY id ROWS 1 PRECEDING), bit_or(i4) OVER (ORDER BY id) FROM samples ORDER BY id
SELECT id, row_number() OVER w, rank() OVER w, dense_rank() OVER w, ntile(3) OVER w, percent_rank() OVER w, cume_dist() OVER w FROM samples WINDOW w AS (ORDER BY b, id) ORDER BY id
SELECT max(ARRAY[i2, i4]), min(string_to_array(csv, ',')) FROM samples WHERE id <> 9
