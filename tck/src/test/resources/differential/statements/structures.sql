-- Arrays
SELECT ARRAY[1, 2, NULL], ARRAY['a', 'b c', ''], ARRAY[1.5, 2], ARRAY[true], ARRAY[]::int[], ARRAY[1, 5000000000]
SELECT '{1,2}'::int[], '{ a , "b c" ,NULL,"NULL"}'::text[], '{}'::text[], '{1.50}'::numeric[], '{t,no}'::bool[], CAST('{1}' AS bigint ARRAY)
SELECT '{2026-07-01 12:00}'::timestamptz[], '{2026-07-01 12:00}'::timestamptz[]::text, '{1 day,90 min}'::interval[], '{2026-1-2}'::date[]
SELECT id, ARRAY[i2, i4], ARRAY[s, csv], ARRAY[tz, ts], ARRAY[f8, n]::text FROM samples ORDER BY id
SELECT ARRAY[1, 2]::text[], ARRAY['1', '2']::int[], ARRAY[1.5, 2.5]::int[], ARRAY[TIMESTAMPTZ '2026-07-01 00:30Z']::date[], ARRAY[1.5]::numeric[]
SELECT id, string_to_array(csv, ','), string_to_array(csv, ''), string_to_array(csv, NULL), string_to_array(csv, ',', 'a') FROM samples ORDER BY id
SELECT id, a[1], a[3], a[0], a[2:3], a[:2], a[2:], a[array_length(a, 1)] FROM (SELECT id, string_to_array(csv, ',') AS a FROM samples) t ORDER BY id
SELECT id, cardinality(a), array_length(a, 1), array_length(a, 2), array_lower(a, 1), array_upper(a, 1), array_ndims(a) FROM (SELECT id, string_to_array(csv, ',') AS a FROM samples) t ORDER BY id
SELECT id, array_to_string(a, '+'), array_to_string(a || NULL::text, '+', '?'), array_position(a, 'b'), array_positions(a, 'b') FROM (SELECT id, string_to_array(csv, ',') AS a FROM samples) t ORDER BY id
SELECT id, a || ARRAY['z'], a || 'z'::text, 'z'::text || a, array_append(a, 'z'), array_prepend('z', a), array_cat(a, a) FROM (SELECT id, string_to_array(csv, ',') AS a FROM samples) t ORDER BY id
SELECT id, array_remove(a, 'b'), array_replace(a, 'a', NULL), a @> ARRAY['a'], a <@ '{a,b,c}', a && ARRAY['1', 'x'] FROM (SELECT id, string_to_array(csv, ',') AS a FROM samples) t ORDER BY id
SELECT id, 'a' = ANY (a), 'a' <> ALL (a), 'b' > ANY (a), s = SOME (a) FROM (SELECT id, s, string_to_array(csv, ',') AS a FROM samples) t ORDER BY id
SELECT id, i4 = ANY (ARRAY[1, 7, NULL]), i4 > ALL ('{0,1}'), i8 = ANY ('{}'::int[]), n = ANY (ARRAY[0.5, 100]), d = ANY ('{2026-03-29}') FROM samples ORDER BY id
SELECT ARRAY[1, 2] = ARRAY[1, 2], ARRAY[9] < ARRAY[10], ARRAY[1, NULL] = ARRAY[1, NULL], ARRAY[1] < ARRAY[1, 0], ARRAY['a'] = '{a}', ARRAY[1.0] = ARRAY[1.00]
SELECT string_to_array(csv, ',') AS a FROM samples ORDER BY a
SELECT ARRAY[i2, i4], count(*) FROM samples GROUP BY 1 ORDER BY 1
SELECT string_to_array('2.17.1', '.')::int[] > string_to_array('2.9.10', '.')::int[]
SELECT id, coalesce(string_to_array(csv, ','), '{}'), CASE WHEN b THEN ARRAY[1] ELSE ARRAY[2.5] END FROM samples ORDER BY id
SELECT ARRAY[1] UNION SELECT ARRAY[1] UNION SELECT '{2}' UNION SELECT NULL
SELECT array_to_string(ARRAY[tz, NULL], ';'), array_to_string(ARRAY[b, true], ';'), array_to_string(ARRAY[f8], ';') FROM samples ORDER BY id
SELECT unnest(ARRAY[3, 1, NULL])
SELECT id, unnest(string_to_array(csv, ',')) FROM samples
SELECT * FROM unnest(ARRAY['a', 'b']) WITH ORDINALITY AS t (x, n)
SELECT * FROM unnest(ARRAY[1, 2, 3], ARRAY['a', 'b']) AS t (n, x)
SELECT id, x FROM samples LEFT JOIN LATERAL unnest(string_to_array(csv, ',')) x ON true
SELECT id, (SELECT count(*) FROM unnest(string_to_array(csv, ',')) x WHERE x <> '') FROM samples ORDER BY id
SELECT ARRAY(SELECT name FROM customers ORDER BY id DESC), ARRAY(SELECT id FROM customers WHERE false)
SELECT id, ARRAY(SELECT o.id FROM orders o WHERE o.customer_id = c.id ORDER BY 1) FROM customers c ORDER BY id
SELECT count(*) FROM requests WHERE user_id = ANY (ARRAY(SELECT id FROM customers WHERE region = 'north'))
SELECT i, a[i] FROM (SELECT ARRAY['x', 'y'] AS a) t, generate_subscripts(a, 1) AS i ORDER BY i
SELECT string_to_table('a,b,,c', ',')
-- Series
SELECT * FROM generate_series(1, 5)
SELECT n * n FROM generate_series(10, 1, -3) AS n
SELECT generate_series(1, 0)
SELECT x FROM generate_series(0, 1, 0.25) AS t (x)
SELECT g FROM generate_series(4999999999, 5000000001) g
SELECT id, k FROM samples, generate_series(1, i2) AS k WHERE i2 < 4
SELECT generate_series(1, 3), generate_series(1, 2)
SELECT t FROM generate_series(TIMESTAMP '2026-03-29 01:00', '2026-03-29 04:00', '30 minutes') t
SELECT sum(n), avg(n) FROM generate_series(1, 10000) n
SELECT t FROM generate_series((SELECT date_trunc('day', min(time)) FROM requests), (SELECT max(time) FROM requests), interval '12 hours') t
-- JSON
SELECT id, doc::json, doc::jsonb, doc::jsonb::text, doc::json::jsonb, doc::jsonb::json FROM samples ORDER BY id
SELECT '{"b": 1, "aa": 2, "b": 3}'::jsonb, '[1.50, 1e2, -0]'::jsonb, '"\u00e9\n"'::jsonb, json '{"a":  1}', jsonb '[ ]'
SELECT id, doc::json -> 'a', doc::json ->> 'a', doc::jsonb -> 'user' ->> 'name', doc::json -> 0, doc::jsonb ->> -1, doc::jsonb -> 'b' -> 1 FROM samples ORDER BY id
SELECT id, doc::json #> '{user,id}', doc::jsonb #>> '{b,c,0,d}', doc::jsonb #>> '{}', doc::json #>> ARRAY['tags', '1'] FROM samples ORDER BY id
SELECT id, json_extract_path_text(doc::json, 'user', 'name'), jsonb_extract_path(doc::jsonb, 'b', '0'), (doc::jsonb)['a'] FROM samples ORDER BY id
SELECT id, json_typeof(doc::json), jsonb_typeof(doc::jsonb -> 'a'), CASE WHEN json_typeof(doc::json) = 'array' THEN json_array_length(doc::json) END FROM samples ORDER BY id
SELECT id, doc::jsonb @> '{"a": 1}', doc::jsonb @> '[1]', doc::jsonb @> '{"tags": ["y"]}', '{}'::jsonb <@ doc::jsonb FROM samples ORDER BY id
SELECT id, jsonb_exists(doc::jsonb, 'a'), jsonb_exists_any(doc::jsonb, ARRAY['user', 'two']), jsonb_exists_all(doc::jsonb, ARRAY['a', 'b']) FROM samples ORDER BY id
SELECT id, doc::jsonb = '{}', doc::jsonb -> 'a' = '1.0', doc::jsonb -> 'a' IS NULL, doc::jsonb ->> 'a' IS NULL, doc::jsonb -> 'a' = 'null' FROM samples ORDER BY id
SELECT id FROM samples WHERE id <> 2 ORDER BY doc::jsonb, id
SELECT tags::jsonb -> 'retries', count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT ('12.5'::jsonb)::numeric, ('12.5'::jsonb)::int, ('12.5'::jsonb)::float8, ('true'::jsonb)::boolean, ('"a"'::jsonb)::text
SELECT id, to_json(s), to_json(i4), to_json(f8), to_json(n), to_json(b), to_json(d), to_json(ts), to_json(tz), to_jsonb(span::interval) FROM samples ORDER BY id
SELECT id, json_build_object('id', id, 's', s, 'at', tz, 'doc', doc::json), jsonb_build_object('n', n, 'list', string_to_array(csv, ',')) FROM samples ORDER BY id
SELECT id, json_build_array(i4, s, NULL, b), jsonb_build_array(), json_build_object() FROM samples ORDER BY id
SELECT id, doc::jsonb || '{"z": 1}', jsonb_strip_nulls(doc::jsonb), json_strip_nulls(doc::json), jsonb_pretty(doc::jsonb) FROM samples ORDER BY id
SELECT id, doc::jsonb - 'a', doc::jsonb #- '{user,id}', jsonb_set(doc::jsonb, '{a}', '[0]') FROM samples WHERE doc LIKE '{%' ORDER BY id
SELECT id, key, value FROM samples, jsonb_each(doc::jsonb) WHERE doc LIKE '{%'
SELECT key, count(*), count(DISTINCT value) FROM requests, json_each_text(tags::json) GROUP BY key ORDER BY key
SELECT json_object_keys('{"b": 1, "a": 2}')
SELECT e, e ->> 'd' FROM jsonb_array_elements('[{"d": 1}, 2, null]') e
SELECT value FROM json_array_elements_text('["a", 1, null]')
