-- The types of arithmetic
SELECT 7 / 2, -7 / 2, 7 % 3, -7 % 3, 7 / 2.0, 7.0 / 2, 7 / 2::float8, 7::numeric / 2
SELECT 1, 2147483648, 9223372036854775808, 1.0, .5, 5., -2147483648
SELECT 1e3, 1.5e-3, 2E2 / 3, 1e3::text
SELECT id, i2 + i2, i2 * i4, i4 - i8, i2 + 1, -i2, +i4 FROM samples ORDER BY id
SELECT id, f4 + f4, f4 * 2, f4 + i4, f4 * 1.5, f4 + f8, f4 / 3, -f4 FROM samples ORDER BY id
SELECT id, n + 1, n * 2, n - i8, n * n, n + f8, n * 0.01, -n FROM samples ORDER BY id
SELECT id, n / 3, n / 0.7, 1 / nullif(n, 0), i8 / 1024.0, i4 / 7.0, i8 / 1024.0 / 1024 FROM samples ORDER BY id
SELECT id, i4 / 3, i8 / 1000, i2 / 2::smallint, f8 / 3, i8::float8 / 3 FROM samples ORDER BY id
SELECT id, i4 % 3, i8 % 7, i2 % 2, i4 % 5000000000, n % 2, n % 0.3, i4 % 2.5, i8 % 2::smallint FROM samples ORDER BY id
SELECT id, mod(i4, 3), mod(i8, -7), mod(n, 0.7), mod(i2, 3::smallint), div(n, 0.7), div(i8, 7) FROM samples ORDER BY id
SELECT 1 / 3.0, 2 / 3.0, 1 / 30000.0, 100 / 7.0, 1000000 / 7.0, 22 / 7.000000001
SELECT 0.1 + 0.2, 0.1::float8 + 0.2, 1.10 * 2.5, 1.50 + 1, 0.1 + 0.2 = 0.3, 0.1::float8 + 0.2 = 0.3
SELECT 2 + 3 * 4, 2 ^ 3 ^ 2, -2 ^ 2, 2 * 3 ^ 2, 10 - 2 - 3, 100 / 10 / 5, 2 ^ -1
SELECT 1 + '2', '1.5' * 2.0, 10 / '4', '3' + 1.25, 2.5::float8 * '2'
SELECT 1 + NULL, NULL * 2.5, NULL::int / 0, -NULL::bigint
-- Comparisons
SELECT id, f4 = 0.1, f8 = 0.1, f4 = 0.1::real, f4 = f8, n = f8, i8 = n, i2 < n FROM samples ORDER BY id
SELECT id FROM samples WHERE f4 IN (0.1, 2.5) ORDER BY id
SELECT id FROM samples WHERE i4 IN (1, 7.0, 2.5) OR n IN (0.125, 100) ORDER BY id
SELECT id FROM samples WHERE f8 BETWEEN 0.1 AND 3 OR i8 > '1000000' ORDER BY id
SELECT 'NaN'::float8 = 'NaN', 'NaN'::float8 > 'Infinity', '-0'::float8 = 0, 'Infinity'::float8 + 1, 9007199254740993 = 9007199254740992::float8
SELECT id, coalesce(f4, 0), coalesce(n, 0), coalesce(i4, 0.5), coalesce(i2, i8), coalesce(f4, f8), coalesce(f4, n) FROM samples ORDER BY id
SELECT id, greatest(i4, n), least(i2, f8), greatest(f4, 1), nullif(i4, 7.0), nullif(n, 0), nullif(i2, 1) FROM samples ORDER BY id
SELECT id, CASE WHEN b THEN i4 ELSE n END, CASE WHEN b THEN f4 ELSE 1 END, CASE WHEN b THEN 1 ELSE 2.5 END, CASE WHEN b THEN i2 ELSE i8 END FROM samples ORDER BY id
SELECT i4 FROM samples UNION SELECT n FROM samples
SELECT f4 FROM samples UNION ALL SELECT i2 FROM samples
SELECT * FROM (VALUES (1), (2.5), (NULL), (3000000000)) v (x)
-- Rounding
SELECT round(0.5), round(1.5), round(2.5), round(-2.5), round(0.5::float8), round(1.5::float8), round(2.5::float8), round(-2.5::float8)
SELECT id, round(i4), round(i8), round(f4), round(f8), round(n) FROM samples ORDER BY id
SELECT id, round(n, 2), round(n, 0), round(n, -1), round(n, 5), round(i4, 1), round(i8, -3), round(n, i2 % 3) FROM samples ORDER BY id
SELECT id, floor(i4), floor(f8), floor(n), floor(f4), ceil(i8), ceil(n), ceiling(f8) FROM samples ORDER BY id
SELECT id, trunc(i4), trunc(f8), trunc(n), trunc(n, 1), trunc(n, -2), trunc(i8, -1) FROM samples ORDER BY id
SELECT id, sign(i4), sign(f8), sign(n), abs(i2), abs(i8), abs(f4), abs(n) FROM samples ORDER BY id
SELECT id, floor(i4 / 10) * 10, floor(i4) / 2, round(i4) / 2, ceil(i8 / 1024.0) FROM samples ORDER BY id
SELECT id, round(f8::numeric, 2), round(f4::numeric, 3), round(i8 / 1048576.0, 1), round(n, 1)::text, round(i4, 2)::text FROM samples ORDER BY id
SELECT round(2.675::float8::numeric, 2), round(1.005::float8::numeric, 2), (0.1::float8 + 0.2)::numeric, 0.1::real::numeric
-- Casts
SELECT 0.5::int, 1.5::int, 2.5::int, (-2.5)::int, 0.5::float8::int, 1.5::float8::int, 2.5::float8::int, 2.5::real::bigint
SELECT id, n::int, f8::bigint, f4::int, i4::numeric, i8::numeric(20, 2), n::numeric(10, 1), n::float8, n::real, i8::real, f8::real FROM samples ORDER BY id
SELECT id, n::numeric, f8::numeric(20, 4), f4::numeric(12, 4), f4::float8, i2::bigint, i4::float, i4::float(10), i8::double precision FROM samples ORDER BY id
SELECT '12'::int, ' 12 '::bigint, '+5'::smallint, '1.50'::numeric, '1e3'::numeric, '1e3'::float8, '.5'::real, '-Infinity'::float8, 'nan'::real
SELECT numeric '1.5', int '42', bool 't', text 'a', float8 '1.25', bigint '7'
SELECT id, b::int, i4::boolean, b::text, (i4 > 1)::int + 1 FROM samples ORDER BY id
SELECT 't'::boolean, 'no'::boolean, 'ON'::bool, '0'::bool, ' true '::bool, 'fal'::bool, true::text, true::int
SELECT 'abcdef'::varchar(3), 'ab'::varchar(5), 12345::varchar(3), 'abc'::character varying(2), 'abc'::char(2), 12::text, 'a'::name
SELECT 'abc'::bytea, '\x00ff'::bytea, 'a\001\\'::bytea, 'é'::bytea::text, '\xDEADBEEF'::bytea::text, length('\x0102'::bytea)
SELECT CAST(1 AS pg_catalog.int8), 1::pg_catalog.text, CAST(NULL AS numeric), NULL::text::int, CAST(1.5 AS decimal(5)), 1.5::dec(3, 2)
SELECT id, i4::text::int, n::text::numeric, f8::text::float8, f4::text::real FROM samples ORDER BY id
-- Numbers as text
SELECT id, i8::text, f4::text, f8::text, n::text FROM samples ORDER BY id
SELECT 1::float8::text, 100000::real::text, 1000000::real::text, 1e14::float8::text, 1e15::float8::text, 0.0001::float8::text, 0.00001::float8::text
SELECT '1e100'::float8::text, '5e-324'::float8::text, '1.7976931348623157e308'::float8::text, '-0'::float8::text, 'inf'::real::text, (1 / 3::float8)::text, (1::real / 3::real)::text
SELECT id, f8 || ' ms', 'n=' || n, concat(i4, '/', f4, '/', b), i2 || '' FROM samples ORDER BY id
SELECT 1.50::text, (1.5 * 2)::text, (1.50 + 1)::text, (1.25 * 1.1)::text, 100::numeric::text, '1.500'::numeric::text, 5::numeric(5, 2)::text, (10 % 3.0)::text
SELECT round(100.0 * count(*) FILTER (WHERE status >= 500) / count(*), 1) || '%' FROM requests
SELECT id, pg_size_pretty(i8), pg_size_pretty(i8 * 1000), pg_size_pretty(round(n)) FROM samples ORDER BY id
SELECT pg_size_pretty(10239::bigint), pg_size_pretty(10240::bigint), pg_size_pretty(10485247::bigint), pg_size_pretty(10485248::bigint), pg_size_pretty(9223372036854775807)
SELECT node_id, pg_size_pretty(sum(bytes)), pg_size_pretty(max(bytes)), pg_size_pretty(avg(bytes)::bigint) FROM requests GROUP BY 1 ORDER BY 1
SELECT id, to_char(i4, '999'), to_char(i4, '99999'), to_char(i4, '00000'), to_char(i4, 'FM99999'), to_char(i4, 'FM00000'), to_char(i4, '99099') FROM samples ORDER BY id
SELECT id, to_char(i8, '9,999,999,999,999'), to_char(i8, 'FM999,999,999,999,999'), to_char(i8, '999G999G999G999G990') FROM samples ORDER BY id
SELECT id, to_char(n, '9999999.99'), to_char(n, '9999990.00'), to_char(n, 'FM9999999.99'), to_char(n, 'FM9999990.00'), to_char(n, 'FM9999990.099'), to_char(n, '999D9') FROM samples ORDER BY id
SELECT id, to_char(f8, '9999999.99'), to_char(f8, 'FM9,999,990.0'), to_char(f8, '9999999') FROM samples ORDER BY id
SELECT id, to_char(i4, 'S99999'), to_char(i4, '99999S'), to_char(i4, 'MI99999'), to_char(i4, '99999MI'), to_char(i4, 'SG99999'), to_char(i4, 'FMS99999') FROM samples ORDER BY id
SELECT id, to_char(i4, '99999PR'), to_char(i4, 'FM99999PR'), to_char(i4, 'FM99999th'), to_char(i4, 'PL99999'), to_char(i4, 'FM99999MI') FROM samples ORDER BY id
SELECT to_char(12.5, '990.0%'), to_char(1234.5, '$9,999.00'), to_char(1234.5, 'FM$9,999.00'), to_char(42, '"id "999'), to_char(42, '999" ms"'), to_char(485, 'L999')
SELECT to_char(0.5, '.99'), to_char(0, '9.99'), to_char(0, 'FM9.99'), to_char(-0.001, '9.99'), to_char(5, '9.'), to_char(12, '9 9 9'), to_char(-0.1, 'FM0.999')
SELECT to_char(0.0004859, '9.99EEEE'), to_char(485, 'RN')
-- Powers and logarithms
SELECT 2 ^ 10, 2.0 ^ 10, 2 ^ 0.5, 10 ^ 18, 1.1 ^ 2, power(2, 10), pow(2, -2), power(2.5, 2), power(9, 0.5), power(2::float8, 0.5)
SELECT id, sqrt(abs(i4)), sqrt(abs(n)), sqrt(abs(f8)), cbrt(i8), cbrt(n) FROM samples ORDER BY id
SELECT id, ln(i8), ln(n), ln(f8), log(i4), log(n), log10(f8), log(2, i8), log(2.0, n) FROM samples WHERE i4 > 0 AND f8 > 0 ORDER BY id
SELECT exp(1), exp(1.0), exp(-2.5), exp(0::float8), exp(20.0), ln(exp(1.0)), log(1000), log(1000.0), log(2, 1024)
SELECT id, i8 / 1024 ^ 2, i8 / 1024.0 ^ 3, n ^ 2, power(n, 3), f8 ^ 2 FROM samples ORDER BY id
SELECT floor(log(2, bytes)), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT power(10, floor(log(latency_ms))), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT pi(), degrees(pi()), radians(180), sin(1), cos(1.5), tan(0.5), cot(1), asin(0.5), acos(0.5), atan(1), atan2(1, 2), sinh(1), cosh(1), tanh(1)
SELECT id, gcd(i4, 12), lcm(i2, 4), gcd(i8, 1024), gcd(n, 0.25) FROM samples ORDER BY id
SELECT width_bucket(latency_ms, 0, 1000, 10), count(*) FROM requests GROUP BY 1 ORDER BY 1
SELECT width_bucket(total, 0, 500, 5), count(*) FROM orders GROUP BY 1 ORDER BY 1
SELECT width_bucket(0.57, 0, 1, 100), width_bucket(5, 10, 0, 5), width_bucket(10.0, 0, 10, 5), width_bucket(-1.0, 0, 10, 5), width_bucket(0.0, 10, 0, 5), width_bucket(10.0, 10, 0, 5)
SELECT random() BETWEEN 0 AND 1, floor(random())
-- Edges
SELECT 2147483647::bigint + 1, 32767::smallint + 1, -2147483648 / -1::bigint, 9223372036854775807 + 1.0
SELECT 5 / nullif(2, 0.0), 5 / nullif(2, 0), 5 / nullif(2, 0::float8), 5 / coalesce(2, 0.5)
SELECT 1e0 / 3, 7 / 2e0, 5 * 1e-3, round(1234567 / 1e6, 1), 1e2::int, -1e2
SELECT round(-0.4), round(-0.4::float8), ceil(-0.5::float8), trunc(-0.9), abs(-0.0), sign(0.0)
SELECT round(1234.5678, 2), round(1234.5678, -2), round(1234.5678, 10), trunc(-1234.5678, 2), round(5, -1), round(-5, -1), round(0.5, -5)
SELECT 10 % 3.5, -10.5 % 3, 10 % -3, mod(-7, 2), 5.5 / 2 * 2, 1 / 3 * 3, 1 / 4.0 * 3
SELECT 99999999999999999999 + 1, 99999999999999999999 * 10, 0.000000001 * 0.000000001, 123456789012345678 / 1000.0
SELECT 0.1::real::float8, 16777217::real, 0.1::real + 0.2::real, 1.23456789::real::text, 123456789::real::numeric
SELECT 'NaN'::float8 + 1, greatest('NaN'::float8, 1), sqrt('Infinity'::float8), round('NaN'::float8), abs('-Infinity'::float8), power('NaN'::float8, 0), power(1, 'NaN'::float8)
SELECT power(0, 0), power(-2, 3), power(-8.0, 2), 0.5 ^ 10, power(1.01, 365), sqrt(0.0), sqrt(16.0), ln(1.0), log(0.001), exp(0.0)
SELECT factorial(5)
SELECT 'NaN'::numeric
SELECT 1.5::money::numeric
SELECT pg_size_bytes('1 GB')
SELECT to_char(1234567.891, '9G999G999D99'), to_char(-5, '000'), to_char(5, 'FM000'), to_char(0.125, '0.00'), to_char(99.995, '99.99'), to_char(1, '999th'), to_char(1.5::real, '9.999')
SELECT id, to_char(f4, '9999999.99'), to_char(f8 * 1000000, '9999999999999999999999.9999') FROM samples ORDER BY id
SELECT pg_size_bytes('10 kB'), pg_size_bytes(' 1.5gb'), pg_size_bytes('12'), pg_size_bytes('3 bytes')
