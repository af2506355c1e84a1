-- Text
SELECT id, name FROM threads WHERE name LIKE 'pool-%' ORDER BY id
SELECT id FROM samples WHERE s LIKE '%\%%' ORDER BY id
SELECT id FROM samples WHERE s LIKE '%\_off%' ORDER BY id
SELECT id FROM samples WHERE s LIKE '%\\now' ORDER BY id
SELECT id FROM samples WHERE s LIKE '%\now' ESCAPE '' ORDER BY id
SELECT id FROM samples WHERE s NOT LIKE '%!%%' ESCAPE '!' ORDER BY id
SELECT id FROM samples WHERE s ILIKE 'zÜr%' OR s ILIKE '%\_OFF%' ORDER BY id
SELECT id FROM samples WHERE s NOT ILIKE 'h%' ORDER BY id
SELECT id, s LIKE csv, s LIKE s FROM samples ORDER BY id
SELECT id FROM samples WHERE s ~~ 'a%' OR s ~~* 'HELLO%' ORDER BY id
SELECT id FROM samples WHERE s !~~ 'a%' AND s !~~* 'HELLO%' ORDER BY id
SELECT id FROM samples WHERE s LIKE 'line one_line two' ORDER BY id
SELECT count(*) FROM requests WHERE endpoint SIMILAR TO '/api/(orders|users)%'
SELECT count(*) FROM requests WHERE endpoint SIMILAR TO '%/\d+'
SELECT id, s SIMILAR TO '%\%%', s NOT SIMILAR TO '[a-z]+', s SIMILAR TO 'a.b.c', s SIMILAR TO '_{1,5}' FROM samples ORDER BY id
SELECT id, s SIMILAR TO '%#%%' ESCAPE '#', s SIMILAR TO '%\n%' ESCAPE '', s SIMILAR TO 'a|line%' FROM samples ORDER BY id
SELECT id, upper(s), lower(s), initcap(s), reverse(s) FROM samples ORDER BY id
SELECT id, length(s), char_length(s), character_length(s), octet_length(s), bit_length(s) FROM samples ORDER BY id
SELECT id, left(s, 3), left(s, -3), right(s, 3), right(s, -3), left(s, 0) FROM samples ORDER BY id
SELECT id, substring(s FROM 2 FOR 3), substring(s FROM 0 FOR 3), substring(s FROM -5), substr(s, 3), substr(s, 2, 0) FROM samples ORDER BY id
SELECT id, trim(s), ltrim(s), rtrim(s), btrim(s, ' pd'), ltrim(s, 'aH'), rtrim(s, 'dc.') FROM samples ORDER BY id
SELECT id, trim(BOTH ' p' FROM s), trim(LEADING FROM s), trim(TRAILING 'dl' FROM s), trim('a' FROM s) FROM samples ORDER BY id
SELECT id, trim(BOTH FROM s) FROM samples ORDER BY id
SELECT id, lpad(s, 6), rpad(s, 6, '-='), lpad(s, 14, '日本'), lpad(s, -1), rpad(s, 9, '') FROM samples ORDER BY id
SELECT id, lpad(id::text, 3, '0') || ':' || s FROM samples ORDER BY id
SELECT id, position('l' IN s), strpos(s, 'o'), strpos(s, ''), position('😀' IN s) FROM samples ORDER BY id
SELECT id, overlay(s PLACING '**' FROM 2), overlay(s PLACING '' FROM 2 FOR 3), overlay(s PLACING 'x' FROM 30 FOR 0) FROM samples ORDER BY id
SELECT id, replace(s, 'l', 'LL'), replace(s, '', 'x'), translate(s, 'lo 語', 'L0'), repeat(s, 2), repeat(s, -1) FROM samples ORDER BY id
SELECT id, split_part(csv, ',', 1), split_part(csv, ',', 2), split_part(csv, ',', -1), split_part(csv, ',', 9), split_part(csv, '', 1) FROM samples ORDER BY id
SELECT split_part(endpoint, '?', 1) AS path, count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT split_part(stack, E'\n', 1) AS top, count(*) FROM threads GROUP BY top ORDER BY 2 DESC, 1
SELECT id, starts_with(s, 'a'), s ^@ 'Hello', starts_with(s, '') FROM samples ORDER BY id
SELECT id, ascii(s), chr(65 + id), chr(128512), chr(228) FROM samples ORDER BY id
SELECT id, concat(s, i4, b, n, d), concat(NULL), concat_ws('/', s, NULL, b, i8), concat_ws(NULL, 'a'), concat_ws(s, 1, 2) FROM samples ORDER BY id
SELECT id, concat(tz, ' ', ts), 'at ' || tz, concat(f8, span::interval) FROM samples ORDER BY id
SELECT id, s || i4, i4 || s, 'b=' || b, s || NULL, n || '', d || '!' FROM samples ORDER BY id
SELECT format('%s %s took %s ms', method, endpoint, latency_ms) FROM requests WHERE id < 9 ORDER BY id
SELECT id, format('%s|%L|%10s|%-10s|', s, s, i4, b), format('%2$s %1$s %s', id, n), format('100%%') FROM samples ORDER BY id
SELECT id, format('%*s|%-*s|%*3$s', i2, 'a', 4, 'b'), format('%s', tz), format(NULL, 1) FROM samples ORDER BY id
SELECT format('SELECT * FROM %I.%I WHERE a = %L', 'App', name, region) FROM customers ORDER BY id
SELECT id, quote_ident(s), quote_literal(s), quote_nullable(s), quote_literal(i4), quote_ident('user'), quote_ident('name') FROM samples ORDER BY id
SELECT id, md5(s), encode(sha256(convert_to(s, 'UTF8')), 'hex'), length(sha512('a')), encode(sha224('a'), 'base64'), sha384('') FROM samples ORDER BY id
SELECT id, encode(convert_to(s, 'UTF8'), 'base64'), encode(convert_to(s, 'UTF8'), 'escape'), convert_from(convert_to(s, 'UTF8'), 'UTF8') FROM samples ORDER BY id
SELECT encode(convert_to(repeat('a', id * 19), 'UTF8'), 'base64') FROM samples ORDER BY id
SELECT decode('01fF', 'hex'), convert_from(decode('w6k=', 'base64'), 'UTF8'), decode('a\000\\', 'escape'), get_byte('\x01ff'::bytea, 1), convert_to('é', 'LATIN1')
SELECT '\x0102'::bytea || '\x03'::bytea, substring('\x010203'::bytea FROM 2 FOR 1), octet_length('abc'::bytea), md5('abc'::bytea), bit_length('a'::bytea)
SELECT id, to_hex(i4), to_hex(i8), i4 & 6, i4 | 8, i4 # i2, i8 & i4 FROM samples ORDER BY id
SELECT id, i4 << 3, i4 >> 1, i8 << 40, i2 << 14, i4 << 33, 1 << id FROM samples ORDER BY id
SELECT id, num_nulls(s, b, i4), num_nonnulls(s, b, NULL) FROM samples ORDER BY id
SELECT lower(name) AS name, count(*) FROM customers GROUP BY lower(name) ORDER BY lower(name)
SELECT string_agg(upper(left(name, 1)), '' ORDER BY id) FROM customers
SELECT method || ' ' || endpoint AS route, count(*) FROM requests GROUP BY method || ' ' || endpoint ORDER BY route
SELECT status / 100 || 'xx', repeat('#', (count(*) / 10)::int) FROM requests GROUP BY status / 100 ORDER BY 1
SELECT id, length(stack) - length(replace(stack, E'\n', '')) + 1 AS frames FROM threads ORDER BY id
