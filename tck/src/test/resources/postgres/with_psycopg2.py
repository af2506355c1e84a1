"""psycopg2, which writes its parameters into the statement."""
import datetime as dt
from decimal import Decimal

import psycopg2

NOON = dt.datetime(2026, 3, 1, 12, 0, 0, 250000, dt.timezone.utc)

db = psycopg2.connect("")
with db, db.cursor() as cursor:
    cursor.execute(
        "SELECT id, placed_at, weight, paid FROM app.orders WHERE customer IN %s AND placed_at <= %s",
        [("ada", "o'neil"), NOON],
    )
    assert cursor.fetchall() == [(1, NOON, 1.5, True)]
    for value in [b"\x00\xff", "back\\slash", dt.timedelta(hours=1), [1, 2], Decimal("1.10"), NOON.date()]:
        cursor.execute("SELECT %s", [value])
        got = cursor.fetchone()[0]
        assert (bytes(got) if isinstance(got, memoryview) else got) == value, (value, got)
    cursor.execute("SELECT price FROM prices")
    assert (cursor.description[0].precision, cursor.description[0].scale) == (6, 2)
    cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'app'")
    assert cursor.fetchall() == [("orders",)]
with db, db.cursor("paged") as cursor:
    cursor.execute("SELECT * FROM generate_series(1, 5000)")
    assert sum(row[0] for row in cursor) == 12502500

print("all held")
