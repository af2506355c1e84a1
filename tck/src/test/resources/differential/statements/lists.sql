-- Arrays
SELECT ARRAY[1, 2, 3], ARRAY['a', 'b c', '', NULL, 'null', 'x"y\z'], ARRAY[true, false], ARRAY[1, 5000000000], ARRAY[]::int[]
SELECT '{1, 2 ,NULL}'::int[], '{a,"b c"}'::text[], '{}'::text[], ARRAY[1, 2]::text[], ARRAY['1', '2']::bigint[], ARRAY[1, 2]::text, ARRAY[1, '2']
SELECT id, ARRAY[i2, i4, i8], ARRAY[s, csv], ARRAY[b], ARRAY[d], ARRAY[ts], ARRAY[tz]::text, ARRAY[f8], ARRAY[n] FROM samples ORDER BY id
SELECT id, string_to_array(csv, ','), string_to_array(csv, ',', ''), string_to_array(s, NULL), string_to_array(s, ''), string_to_array(s, 'l', 'o Wor') FROM samples ORDER BY id
SELECT id, (string_to_array(csv, ','))[1], (string_to_array(csv, ','))[3], (string_to_array(csv, ','))[0], (string_to_array(csv, ','))[-1], (string_to_array(csv, ','))[i2] FROM samples ORDER BY id
SELECT id, (string_to_array(csv, ','))[1:2], (string_to_array(csv, ','))[2:], (string_to_array(csv, ','))[:1], (string_to_array(csv, ','))[3:2], (string_to_array(csv, ','))[i2:9] FROM samples ORDER BY id
SELECT (string_to_array(stack, E'\n'))[2] AS caller, count(*) FROM threads GROUP BY 1 ORDER BY 1
SELECT array_to_string((string_to_array(stack, E'\n'))[1:2], ' < ') AS top, count(*) FROM threads GROUP BY 1 ORDER BY 1
SELECT id, frames[cardinality(frames)], frames[array_upper(frames, 1) - 1] FROM (SELECT id, string_to_array(stack, E'\n') AS frames FROM threads) t ORDER BY id
SELECT id, (ARRAY[i4, 1])[1] + 1, (ARRAY[tz])[1], (ARRAY[d])[1], (ARRAY[b])[1], (ARRAY[f8])[1], (ARRAY[n])[1], (ARRAY[span::interval])[1] FROM samples ORDER BY id
SELECT (ARRAY['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'])[extract(dow FROM d)::int + 1] FROM samples ORDER BY id
SELECT id, cardinality(a), array_length(a, 1), array_length(a, 2), array_lower(a, 1), array_upper(a, 1), array_ndims(a) FROM (SELECT id, string_to_array(csv, ',') AS a FROM samples) t ORDER BY id
SELECT id, array_to_string(ARRAY[i4, NULL, id], '-'), array_to_string(ARRAY[s, NULL], ', ', '?'), array_to_string(ARRAY[b], ''), array_to_string(ARRAY[tz], ''), array_to_string(ARRAY[1], s) FROM samples ORDER BY id
SELECT id, ARRAY[1] || i4, i8 || ARRAY[1], ARRAY[i4] || ARRAY[2, 3], string_to_array(csv, ',') || s, ARRAY[1] || '{2,3}', ARRAY[1] || NULL::int[] FROM samples ORDER BY id
SELECT id, array_append(string_to_array(csv, ','), 'z'), array_prepend(s, ARRAY['z']), array_cat(string_to_array(csv, ','), string_to_array(s, ' ')), array_append(ARRAY[1], NULL) FROM samples ORDER BY id
SELECT id, array_remove(string_to_array(csv, ','), 'b'), array_remove(ARRAY[i4, NULL, 1], NULL), array_replace(string_to_array(csv, ','), '', NULL), array_replace(ARRAY[i4], NULL, 0) FROM samples ORDER BY id
SELECT id, array_position(string_to_array(csv, ','), 'b'), array_position(string_to_array(csv, ','), 'b', 2), array_positions(string_to_array(csv, ','), 'b'), array_position(ARRAY[1, NULL], i4) FROM samples ORDER BY id
SELECT state FROM threads GROUP BY state ORDER BY array_position(ARRAY['BLOCKED', 'RUNNABLE', 'WAITING'], state)
SELECT count(*) FROM requests WHERE status = ANY (ARRAY[500, 503])
SELECT count(*) FROM requests WHERE status = ANY ('{500,503}') AND method <> ALL ('{PUT,DELETE}')
SELECT count(*) FROM requests WHERE node_id = ANY ('{a,b}'::text[])
SELECT count(*) FROM requests WHERE user_id <> ALL ('{1,2,NULL}'::int[])
SELECT id, 'a' = ANY (string_to_array(csv, ',')), 'a' <> ALL (string_to_array(csv, ',')), 'b' > SOME (string_to_array(csv, ',')), 'b' >= ALL (string_to_array(csv, ',')), 'a' <> ANY (string_to_array(csv, ',')), 'a' = ALL (string_to_array(csv, ',')) FROM samples ORDER BY id
SELECT id, i4 = ANY ('{}'::int[]), i4 = ALL ('{}'::int[]), i4 = ANY (NULL::int[]), i4 < ANY ('{9,10,NULL}'::int[]), i4 <= ALL ('{9,100,NULL}'::bigint[]), f8 = ANY ('{-0,0.5}'::float8[]), n = ANY ('{1,100}'::int[]) FROM samples ORDER BY id
SELECT id, d = ANY ('{2026-03-29}'), tz > ALL ('{2026-03-29 01:00}'), span::interval = ANY ('{1 day}'), b = ANY ('{t}') FROM samples ORDER BY id
SELECT count(*) FROM threads WHERE name LIKE ANY (ARRAY['pool%', 'kafka%'])
SELECT id, s LIKE ANY ('{a%,%o_ld}'), s ILIKE ALL ('{h%,%D}'), s NOT LIKE ALL ('{a%,NULL}'), s NOT ILIKE ANY ('{A%}'), s ~ ANY ('{^a,two$}'), s !~* ALL ('{^A,^h}') FROM samples ORDER BY id
SELECT count(*) FROM threads WHERE 'com.acme.Cache.get(Cache.java:31)' = ANY (string_to_array(stack, E'\n'))
SELECT id, a @> ARRAY['a'], a <@ '{a,b,c}', a && '{b,x}', a @> '{}', a @> '{NULL}', ARRAY[i4] <@ ARRAY[1, 7] FROM (SELECT id, i4, string_to_array(csv, ',') AS a FROM samples) t ORDER BY id
SELECT id, string_to_array(csv, ',') = ARRAY['a'], string_to_array(csv, ',') = '{}', ARRAY[i4, 1] < ARRAY[10, 0], ARRAY[i4] IS NULL FROM samples ORDER BY id
SELECT string_to_array(v, '.')::int[] FROM (VALUES ('2.9.1'), ('2.17.0'), ('10.0'), ('2.9')) t (v) ORDER BY 1
SELECT ARRAY[method, endpoint] AS route, count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT id, coalesce(string_to_array(csv, ','), '{}'), CASE WHEN b THEN ARRAY[1] ELSE ARRAY[2, 3] END, nullif(ARRAY[i4], ARRAY[1]) FROM samples ORDER BY id
SELECT region, (array_agg(name ORDER BY signed_up DESC))[1], array_to_string(array_agg(id ORDER BY id), ','), cardinality(array_agg(id)) FROM customers GROUP BY region ORDER BY region
SELECT id FROM customers WHERE id = ANY (ARRAY(SELECT customer_id FROM orders WHERE total > 450)) ORDER BY id
SELECT c.name, count(*) FROM customers c JOIN orders o ON o.customer_id = ANY (ARRAY[c.id, c.id + 1]) GROUP BY 1 ORDER BY 1
SELECT cardinality(ARRAY[ARRAY[1], ARRAY[2]])
