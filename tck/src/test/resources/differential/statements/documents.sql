-- JSON
SELECT id, doc::json, doc::jsonb, doc::jsonb::text, doc::json::jsonb::json FROM samples ORDER BY id
SELECT '{"b":1, "aa":2,"a":3,"b":4, "é":0}'::jsonb::text, '[1e3, 1.50, -0, 1E-2, 1.50e1]'::jsonb::text, '"\u00e9\n\/\u0001\ud83d\ude00"'::jsonb::text, ' {"a" : 1} '::json::text
SELECT tags::json ->> 'region' AS region, count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT tags::jsonb ->> 'region', avg((tags::jsonb ->> 'retries')::int) FROM requests GROUP BY tags::jsonb ->> 'region' ORDER BY 1
SELECT count(*) FROM requests WHERE tags::jsonb ->> 'region' = 'eu' AND (tags::jsonb -> 'retries')::int > 0
SELECT count(*) FROM requests WHERE tags::jsonb @> '{"region": "us", "retries": 1.0}'
SELECT count(*) FROM requests WHERE tags::jsonb -> 'region' = '"ap"' AND tags::jsonb -> 'retries' >= '1'
SELECT id, doc::json -> 'a', doc::json -> 'b', doc::json -> 0, doc::json -> -1, doc::json -> 'user' -> 'name', doc::json -> '0' FROM samples ORDER BY id
SELECT id, doc::jsonb -> 'a', doc::jsonb -> 'user', doc::jsonb -> 0, doc::jsonb -> -1, doc::jsonb -> 1, doc::jsonb -> i2 FROM samples ORDER BY id
SELECT id, doc::json ->> 'a', doc::json ->> 'user', doc::json ->> 1, doc::json ->> 2, doc::jsonb ->> 'user', doc::jsonb ->> 0, doc::jsonb ->> s FROM samples ORDER BY id
SELECT id, doc::json #> '{b,c,0}', doc::json #>> '{b,-1}', doc::jsonb #>> '{user,name}', doc::jsonb #> '{}', doc::jsonb #>> '{}', doc::json #>> '{}', doc::jsonb #> '{0,1}', doc::jsonb #> '{a,NULL}', doc::jsonb #>> ARRAY['tags', '0'] FROM samples ORDER BY id
SELECT id, json_extract_path(doc::json, 'b', 'c'), json_extract_path_text(doc::json, 'user', 'id'), jsonb_extract_path(doc::jsonb, 'b', '1'), jsonb_extract_path_text(doc::jsonb, 'a') FROM samples ORDER BY id
SELECT id, (doc::jsonb)['user']['name'], (doc::jsonb)[0], (doc::jsonb)['b'][-1] FROM samples ORDER BY id
SELECT '{"a":1,"a":2}'::json -> 'a', '{"\u0061":"x\ty"}'::json ->> 'a', '{"a": {"b" :  1}}'::json ->> 'a', '[1.10]'::jsonb ->> 0
SELECT id, json_typeof(doc::json), jsonb_typeof(doc::jsonb), jsonb_typeof(doc::jsonb -> 'a'), json_typeof(doc::json -> 3) FROM samples ORDER BY id
SELECT id, json_array_length(doc::json), jsonb_array_length(doc::jsonb) FROM samples WHERE doc LIKE '[%' ORDER BY id
SELECT id, jsonb_array_length(doc::jsonb -> 'tags') FROM samples ORDER BY id
SELECT id, j @> '{}', j @> '[]', j @> '1', j @> '[1, null]', j @> '{"b": [3, 1]}', j @> '{"b": 1}', j @> '[[3]]', j @> '[3]', j @> '"text"', j <@ '["text", 12.50]', '{"a": 1}' <@ j FROM (SELECT id, doc::jsonb AS j FROM samples) t ORDER BY id
SELECT id, jsonb_exists(doc::jsonb, 'a'), jsonb_exists(doc::jsonb, 'two'), jsonb_exists(doc::jsonb, 'text'), jsonb_exists_any(doc::jsonb, '{n,tags}'), jsonb_exists_all(doc::jsonb, ARRAY['a', 'b', NULL]) FROM samples ORDER BY id
SELECT id, doc::jsonb || '{"a": 0, "z": []}', doc::jsonb || '[0]', '1'::jsonb || doc::jsonb, 'x' || (doc::jsonb ->> 'a'), s || doc::jsonb FROM samples ORDER BY id
SELECT id, doc::jsonb - 'a', doc::jsonb - 'two', doc::jsonb - ARRAY['a', 'b'], doc::jsonb #- '{0}', doc::jsonb - s FROM samples WHERE left(doc, 1) IN ('{', '[') ORDER BY id
SELECT id, doc::jsonb - 0, doc::jsonb - -1, doc::jsonb - 9 FROM samples WHERE doc LIKE '[%' ORDER BY id
SELECT id, jsonb_set(j, '{a}', '[1]'), jsonb_set(j, '{z}', 'true', false), jsonb_set(j, '{user,id}', '8'), jsonb_set(j, '{tags,9}', '"z"'), jsonb_set(j, '{tags,-9}', '"z"'), jsonb_set(j, '{q,r}', '1'), j #- '{tags,-1}' FROM (SELECT id, doc::jsonb AS j FROM samples WHERE doc LIKE '{%') t ORDER BY id
SELECT id, jsonb_pretty(doc::jsonb), jsonb_strip_nulls(doc::jsonb)::text, json_strip_nulls(doc::json)::text FROM samples ORDER BY id
SELECT id, to_json(s)::text, to_json(i8)::text, to_json(f8)::text, to_json(n)::text, to_json(b)::text, to_jsonb(f8)::text, to_json('NaN'::float8)::text FROM samples ORDER BY id
SELECT id, to_json(d)::text, to_json(ts)::text, to_json(tz)::text, to_jsonb(span::interval)::text, to_json(ts::time)::text, to_json('\x01'::bytea)::text FROM samples ORDER BY id
SELECT id, to_json(string_to_array(csv, ','))::text, to_jsonb(ARRAY[i4, NULL])::text, array_to_json(ARRAY[tz])::text, to_json(doc::json)::text, to_json(ARRAY[b])::text FROM samples ORDER BY id
SELECT id, json_build_object('id', id, 's', s, 'at', tz, 'doc', doc::json, 'list', ARRAY[1, 2], id, b)::text, json_build_object()::text FROM samples ORDER BY id
SELECT id, jsonb_build_object('name', s, 'a', jsonb_build_object('n', n), 'a', NULL)::text, json_build_array(id, s, NULL, b)::text, jsonb_build_array()::text, jsonb_build_array(doc::jsonb, d)::text FROM samples ORDER BY id
SELECT json_build_object('method', method, 'count', count(*))::text FROM requests GROUP BY method ORDER BY method
SELECT region, json_agg(name ORDER BY id)::text, jsonb_agg(id ORDER BY id)::text, json_object_agg(name, id ORDER BY id)::text, jsonb_object_agg(id, signed_up)::text FROM customers GROUP BY region ORDER BY region
SELECT id, doc::jsonb FROM samples ORDER BY doc::jsonb, id
SELECT j::jsonb FROM (VALUES ('10'), ('9'), ('"b"'), ('"aa"'), ('[]'), ('null'), ('true'), ('false'), ('[9]'), ('[1,1]'), ('{}')) t (j) ORDER BY 1
SELECT count(DISTINCT j::jsonb), '{"a": 1.0, "b": 2}'::jsonb = '{"b": 2, "a": 1}'::jsonb FROM (VALUES ('1'), ('1.00'), ('10'), ('1.01'), ('1.010'), ('1.1')) t (j)
SELECT key, value, count(*) FROM requests, json_each_text(tags::json) GROUP BY 1, 2 ORDER BY 1, 2
SELECT id, e.key, e.value::text FROM (SELECT * FROM samples WHERE doc LIKE '{%') s, jsonb_each(doc::jsonb) AS e ORDER BY 1, 2
SELECT DISTINCT jsonb_object_keys(tags::jsonb) FROM requests
SELECT json_object_keys('{"b": 1, "a": 2, "b": 3}')
SELECT id, value::text FROM (SELECT * FROM samples WHERE doc LIKE '[%') s, json_array_elements(doc::json) ORDER BY 1, 2
SELECT id, jsonb_array_elements_text(doc::jsonb -> 'tags') FROM samples
SELECT sum((e ->> 'n')::int) FROM jsonb_array_elements('[{"n": 1}, {"n": 2}, {}]') AS e
SELECT id, coalesce(doc::jsonb -> 'a', '0'), doc::jsonb -> 'a' IS NULL, CASE WHEN b THEN doc::jsonb ELSE '{}' END FROM samples ORDER BY id
