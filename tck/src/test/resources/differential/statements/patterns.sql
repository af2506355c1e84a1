-- Regular expressions
SELECT count(*) FROM threads WHERE name ~ '^http-nio-\d+-exec-\d+$'
SELECT count(*) FROM threads WHERE name ~* 'hikari' AND stack !~ 'Unsafe\.park' AND state !~* '^blocked'
SELECT count(*) FROM threads WHERE stack ~ 'Cache\.get.*Checkout\.pay'
SELECT count(*) FROM threads WHERE regexp_like(stack, 'Cache\.get.*Checkout\.pay')
SELECT count(*) FROM threads WHERE regexp_like(stack, 'Cache\.get.*Checkout\.pay', 'n')
SELECT count(*) FROM threads WHERE stack ~ '^com\.acme\.Checkout'
SELECT count(*) FROM threads WHERE stack ~ '(?n)^com\.acme\.Checkout'
SELECT count(*) FROM threads WHERE stack ~ '(?m)Cache\.get.*Checkout'
SELECT id, s ~ '\yone\y', s ~ 'o\Y', s ~ '\Aline.*two\Z', s ~ '\u00fc', s ~ '[[:digit:]][[:punct:]]+', s ~ '(?i)hello' FROM samples ORDER BY id
SELECT id, s ~ csv, s ~ '', s ~ NULL FROM samples ORDER BY id
SELECT id, regexp_like(s, 'one.line', 'p'), regexp_like(s, '^line two', 'p'), regexp_like(s, 'one.^line', 'w'), regexp_like(s, 'one[^x]line', 'n'), regexp_like(s, 'one[^-x]line', 'm'), regexp_like(s, 'one[^]x]l') FROM samples ORDER BY id
SELECT id, regexp_like(s, 'a.b', 'q'), regexp_like(s, 'HELLO  \s W # greeting', 'xi'), regexp_like(s, 'hello', 'ic'), regexp_like(s, 'o[ ]W', 'x') FROM samples ORDER BY id
SELECT regexp_replace(name, '\d+', 'N', 'g') AS kind, count(*) FROM threads GROUP BY 1 ORDER BY 1
SELECT regexp_replace(endpoint, '/\d+(\?.*)?$', '/{id}') AS route, count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT id, regexp_replace(stack, '\(.*\)', ''), regexp_replace(stack, '\(.*\)', '', 'gn'), regexp_replace(stack, '\(.*?\)', '', 'g') FROM threads ORDER BY id
SELECT id, regexp_replace(stack, '^', '  at ', 'gm'), regexp_replace(stack, '\n.*', '') FROM threads ORDER BY id
SELECT id, regexp_replace(s, '([a-z]+) ([a-z]+)', '\2 \1'), regexp_replace(s, 'l', '[\&]', 'gi'), regexp_replace(s, 'l*', '-', 'g'), regexp_replace(s, '(x)?l', '\1\\\9') FROM samples ORDER BY id
SELECT id, regexp_replace(s, '\s+', ' ', 'g'), regexp_replace(s, '^\s+|\s+$', '', 'g'), regexp_replace(s, '[^0-9]', '', 'g'), regexp_replace(s, '', '.', 'g') FROM samples ORDER BY id
SELECT id, regexp_replace(s, 'l', '_', 4), regexp_replace(s, 'l', '_', 1, 2), regexp_replace(s, 'L', '_', 4, 0, 'i'), regexp_replace(s, '^.', '_', 2), regexp_replace(s, 'l', '_', 99) FROM samples ORDER BY id
SELECT id, regexp_replace(s, 'Hel|Hello', '_'), regexp_replace(s, 'l|line|li', '_', 'g') FROM samples ORDER BY id
SELECT id, substring(name FROM '\d+$'), substring(name FROM '^([a-z]+)-'), substring(name, '(x)?-'), substring(stack FROM 'com\.acme\.[^(]+') FROM threads ORDER BY id
SELECT substring(stack FROM '(?n)^com\.acme.*$') AS frame, count(*) FROM threads GROUP BY 1 ORDER BY 1
SELECT substring(endpoint FROM '/(\d+)')::int AS id, count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT id, substring(s FROM '2'), substring(s FROM 2) FROM samples ORDER BY id
SELECT id, substring(stack FROM '\((.*?)\)'), substring(stack FROM '(.*?)\.'), substring(stack FROM ':.*?\d+'), substring(stack FROM '\.\w+.*?\.') FROM threads ORDER BY id
SELECT id, regexp_match(name, '([a-zA-Z]+)-(\d+)'), regexp_match(name, '\d+'), regexp_match(name, '(z)?(HTTP|POOL)', 'i'), regexp_match(name, 'nothing') FROM threads ORDER BY id
SELECT (regexp_match(stack, '\((\w+)\.java:(\d+)\)'))[1] AS file, max((regexp_match(stack, '\((\w+)\.java:(\d+)\)'))[2]::int) FROM threads GROUP BY 1 ORDER BY 1
SELECT regexp_match('abc01234xyz', '(.*)(\d+)(.*)'), regexp_match('abc01234xyz', '(.*?)(\d+)(.*)'), regexp_match('abc01234xyz', '(?:(.*?)(\d+)(.*)){1,1}')
SELECT regexp_match('weeknights', '(week|wee)(night|knights)'), regexp_match('abc', '(a|ab)(c|bc)?'), regexp_match('a b', '(.*) (.*)'), regexp_match('', '()')
SELECT regexp_match('ab', '(a|ab)(b?)'), regexp_match('GETX', '(GET|GETX)(.*)')
SELECT id, regexp_matches(stack, '(\w+)\.java:(\d+)', 'g') FROM threads WHERE id < 4
SELECT m[1], count(*) FROM threads, regexp_matches(stack, '(\w+)\.java', 'g') AS m GROUP BY 1 ORDER BY 1
SELECT id, regexp_matches(s, 'l+') FROM samples
SELECT id, regexp_count(s, 'l'), regexp_count(s, 'L', 4, 'i'), regexp_count(s, ''), regexp_count(s, 'l*'), regexp_count(s, 'x', 99) FROM samples ORDER BY id
SELECT id, regexp_instr(s, 'l+'), regexp_instr(s, 'l+', 1, 2), regexp_instr(s, 'l+', 1, 1, 1), regexp_instr(s, '(L)(.)', 2, 1, 0, 'i', 2), regexp_instr(s, '😀'), regexp_instr(s, 'l', 1, 1, 0, '', 1), regexp_instr(s, 'l', 1, 1, 0, '', 2) FROM samples ORDER BY id
SELECT id, regexp_substr(s, '[a-z]+'), regexp_substr(s, '[a-z]+', 3), regexp_substr(s, '[a-z]+', 1, 2), regexp_substr(s, '(L)(.)', 1, 1, 'i', 2), regexp_substr(s, 'a|a\.b') FROM samples ORDER BY id
SELECT id, regexp_split_to_array(s, '\s+'), regexp_split_to_array(s, ''), regexp_split_to_array(csv, ','), regexp_split_to_array(s, 'L*', 'i'), regexp_split_to_array(s, '\s*') FROM samples ORDER BY id
SELECT frame, count(*) FROM threads, regexp_split_to_table(stack, '\n') AS frame GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10
SELECT id, s ~ '(l)\1' FROM samples ORDER BY id
