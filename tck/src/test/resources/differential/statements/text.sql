SELECT id, length(s), char_length(s), character_length(s), octet_length(s), bit_length(s) FROM samples ORDER BY id
SELECT id, upper(s), lower(s), initcap(s), reverse(s) FROM samples ORDER BY id
SELECT id, left(s, 3), right(s, 3), left(s, -2), right(s, -2), left(s, 0) FROM samples ORDER BY id
SELECT id, substring(s, 2), substring(s, 2, 3), substr(s, 0, 3), substring(s FROM -1 FOR 4), substr(s, 100) FROM samples ORDER BY id
SELECT id, substring(s FROM '[a-z]+'), substring(s FROM '(\d+)$'), substring(s, '.(.)') FROM samples ORDER BY id
SELECT id, trim(s), ltrim(s), rtrim(s), btrim(s, ' a'), ltrim(s, 'Hel'), rtrim(s, '0123456789') FROM samples ORDER BY id
SELECT id, trim(BOTH 'ac' FROM s), trim(LEADING FROM s), trim(TRAILING 'd' FROM s) FROM samples ORDER BY id
SELECT id, lpad(s, 8), rpad(s, 8, '.-'), lpad(s, 2, 'x'), lpad(s, -1), rpad(s, 8, '') FROM samples ORDER BY id
SELECT id, position('l' IN s), strpos(s, ''), strpos(s, 'zz'), starts_with(s, 'a'), s ^@ 'He' FROM samples ORDER BY id
SELECT id, replace(s, 'l', 'LL'), replace(s, '', 'x'), translate(s, 'lo ', '01'), overlay(s PLACING '**' FROM 2 FOR 3), overlay(s PLACING 'x' FROM 1) FROM samples ORDER BY id
SELECT id, split_part(csv, ',', 1), split_part(csv, ',', 3), split_part(csv, ',', -1), split_part(csv, '', 1) FROM samples ORDER BY id
SELECT id, repeat(s, 2), repeat('ab', -1), ascii(s), chr(65 + id), chr(8364) FROM samples ORDER BY id
SELECT id, s || csv, s || i4, i4 || s, s || NULL, b || s, d || 'x' FROM samples ORDER BY id
SELECT id, concat(s, NULL, i4, b), concat_ws('-', s, NULL, n, d), concat_ws(NULL, s) FROM samples ORDER BY id
SELECT id, format('%s: %s', s, i4), format('%I %L', coalesce(s, 'x'), s), format('%5s|%-5s|%%', i2, i2), format('%2$s %1$s', b, d) FROM samples ORDER BY id
SELECT id, quote_literal(s), quote_nullable(s), quote_ident(s), quote_literal(i4) FROM samples ORDER BY id
SELECT quote_ident('select'), quote_ident('name'), quote_ident('Name'), quote_ident('a_1'), quote_ident('user')
SELECT id, md5(s), encode(sha256(convert_to(s, 'UTF8')), 'hex'), encode(convert_to(s, 'UTF8'), 'base64') FROM samples ORDER BY id
SELECT convert_from(decode('aGk=', 'base64'), 'UTF8'), decode('00ff', 'hex'), encode('\x00ff41'::bytea, 'escape'), get_byte('\x0102'::bytea, 1), sha512('abc')
SELECT id, s = 'a', s <> '', s < 'a', s >= 'Z', s BETWEEN 'A' AND 'a', s IN ('a', '') FROM samples ORDER BY id
SELECT 'a' = 'a ', 'a' < 'a ', 'B' < 'a', 'é' > 'z', '' IS NULL, length('a '), 'a ' || 'b'
SELECT s FROM samples ORDER BY s
SELECT s FROM samples ORDER BY lower(s) DESC NULLS LAST
SELECT s FROM samples ORDER BY s COLLATE "C"
SELECT CASE WHEN id = 1 THEN 'a' ELSE 'long' END || '|', length(CASE WHEN id = 1 THEN 'a' ELSE 'long' END) FROM samples WHERE id < 3 ORDER BY id
SELECT 'a' UNION ALL SELECT 'bcd'
SELECT 'it''s', E'tab\there', E'\u00e9\x41\101', 'back\slash', U&'\20AC', $$dollar 'q'$$, $t$a$$b$t$
SELECT id, s LIKE 'H%', s LIKE '_', s LIKE '%\%%', s LIKE '%\_off%', s LIKE '%\\%', s NOT LIKE '%o%' FROM samples ORDER BY id
SELECT id, s LIKE '50!%%' ESCAPE '!', s LIKE '%\now' ESCAPE '', s LIKE 'line%two', s LIKE '日_語%' FROM samples ORDER BY id
SELECT id, s ILIKE 'hello%', s ILIKE '%ZÜRICH%', s NOT ILIKE 'A', s LIKE csv, s LIKE '%' || csv || '%' FROM samples ORDER BY id
SELECT id, s ~~ 'H%', s !~~ 'H%', s ~~* 'h%', s !~~* 'h%' FROM samples ORDER BY id
SELECT id, s LIKE ANY (ARRAY['H%', 'a%']), s NOT ILIKE ALL (ARRAY['%o%', 'a']), s ~ ANY (ARRAY['^G', 'c$']) FROM samples ORDER BY id
SELECT id, s SIMILAR TO '(a|H)%', s SIMILAR TO '[a-c.]+', s NOT SIMILAR TO '%[0-9]{2}', s SIMILAR TO 'a.b.c', s SIMILAR TO '_' FROM samples ORDER BY id
SELECT id, s ~ '^H', s ~* '^h', s !~ 'o', s !~* 'O', s ~ 'one.line', s ~ 'one$', s ~ '^$' FROM samples ORDER BY id
SELECT id, s ~ '\d{2}', s ~ '\s\s', s ~ '[[:digit:]]', s ~ '\yWorld\y', s ~ '(?i)HELLO' FROM samples ORDER BY id
SELECT id, s ~ '^\w+ \w+$', s ~ '^[[:alpha:]]+ ' FROM samples WHERE id NOT IN (5, 10) ORDER BY id
SELECT 'foobar' ~ 'foo(?=bar)'
SELECT id, regexp_like(s, 'one.line'), regexp_like(s, '^line two', 'n'), regexp_like(s, 'WORLD', 'i') FROM samples ORDER BY id
SELECT id, regexp_replace(s, '[aeiou]', '*'), regexp_replace(s, '[aeiou]', '*', 'g'), regexp_replace(s, '([a-z]+) ([a-z]+)', '\2 \1', 'i'), regexp_replace(s, 'l+', '<\&>', 'g') FROM samples ORDER BY id
SELECT id, regexp_replace(s, '\s+', ' ', 'g'), regexp_replace(s, '', '-', 'g'), regexp_replace(s, '^', '> ', 'gn'), regexp_replace(s, '.*', 'x'), regexp_replace(s, 'o', '$1') FROM samples ORDER BY id
SELECT id, regexp_replace(s, 'l', 'L', 1, 2), regexp_replace(s, 'l', 'L', 4), regexp_count(s, 'l'), regexp_count(s, 'L', 2, 'i') FROM samples ORDER BY id
SELECT id, regexp_substr(s, '[a-z]+'), regexp_substr(s, '[a-z]+', 1, 2), regexp_substr(s, '([a-z])([a-z])', 1, 1, 'c', 2), regexp_instr(s, 'o'), regexp_instr(s, 'o', 1, 2, 1) FROM samples ORDER BY id
SELECT id, regexp_match(s, '([a-z]+)(\d)?'), regexp_match(s, 'l+'), (regexp_match(s, '/users/(\d+)'))[1]::int FROM samples ORDER BY id
SELECT id, regexp_matches(s, '([a-z])([a-z])', 'g') FROM samples
SELECT id, regexp_split_to_array(s, '\s+'), regexp_split_to_array(csv, ','), regexp_split_to_array(csv, '') FROM samples ORDER BY id
SELECT id, word FROM samples, regexp_split_to_table(s, '[ ./]') AS word
SELECT substring('abcd' FROM 'a|ab|abc'), substring('XY1234Z' FROM 'Y*([0-9]{1,3})'), substring('XY1234Z' FROM 'Y*?([0-9]{1,3})')
SELECT id, nullif(s, ''), coalesce(nullif(s, ''), 'none'), greatest(s, csv), least(s, 'M'), num_nulls(s, b), num_nonnulls(s, b, 1) FROM samples ORDER BY id
SELECT id, b IS TRUE, b IS NOT FALSE, b IS UNKNOWN, NOT b, b AND NULL, b OR NULL, b = 't', b > false FROM samples ORDER BY id
SELECT id, s ISNULL, s NOTNULL FROM samples ORDER BY id
SELECT id, i4 BETWEEN SYMMETRIC 10 AND 1, i4 NOT BETWEEN 1 AND 10, i4 IN (1, NULL), i4 NOT IN (1, NULL), i4 != 7 FROM samples ORDER BY id
SELECT id, CASE i4 WHEN 7 THEN 'seven' WHEN NULL THEN 'null' END, CASE s WHEN 'a' THEN 1 ELSE 0 END, CASE WHEN i4 <> 0 THEN 10 / i4 END FROM samples ORDER BY id
SELECT id, i4 = 7 IS TRUE, NOT i4 = 7, i4 IS NULL = false, 'x' || i4 + 1, -i4::bigint, i4 > 1 AND i4 < 50 OR b FROM samples ORDER BY id
SELECT id, (i4, s) = (1, 'a'), (i4, i2) > (7, 1), (i4, b) IS NULL, (i4, b) IS NOT NULL, (i4, b) IS DISTINCT FROM (7, true) FROM samples ORDER BY id
SELECT current_database() <> '', current_user <> '', session_user = current_user, current_schema, version() <> '', current_setting('TimeZone')
SELECT pg_typeof(1)::text, pg_typeof(now())::text, pg_typeof(sum(i8))::text FROM samples
SELECT 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid::text
