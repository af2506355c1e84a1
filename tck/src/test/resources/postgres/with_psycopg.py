"""psycopg 3 in its default mode, in which the first statement opens a transaction."""
import datetime as dt
from decimal import Decimal

import psycopg

NOON = dt.datetime(2026, 3, 1, 12, 0, 0, 250000, dt.timezone.utc)
VALUES: list[object] = [
    True, 7, 70000, 2**40, 1.5, Decimal("-12345.670"), Decimal("0.00001"), "grüß", b"\x00\xff",
    dt.date(1999, 12, 31), dt.time(1, 2, 3), NOON, NOON.replace(tzinfo=None),
    dt.timedelta(days=2, seconds=3), [1, None, 3], None,
]

with psycopg.connect() as db:
    for binary in (False, True):
        for value in VALUES:
            for mark in ("%t", "%b"):
                got = db.execute(f"SELECT {mark}", [value], binary=binary).fetchone()
                assert got == (value,), (value, mark, binary, got)
    assert db.info.transaction_status.name == "INTRANS"

    # From the sixth run on, the statement is prepared.
    for _ in range(8):
        rows = db.execute(
            "SELECT id, placed_at FROM app.orders WHERE customer = ANY(%s) AND placed_at <= %s LIMIT %s",
            [["ada", "bob"], NOON, 5],
        ).fetchall()
        assert rows == [(1, NOON)], rows
    assert db.execute("SELECT %(n)s + id * %(n)s FROM paid", {"n": 3}).fetchone() == (6,)
    assert db.execute("""SELECT '{"a": [1]}'::jsonb""", binary=True).fetchone() == ({"a": [1]},)

    with db.cursor("paged") as paged:
        paged.execute("SELECT * FROM generate_series(1, %s)", [250])
        assert [row[0] for row in paged] == list(range(1, 251))

    with db.pipeline():
        cursors = [db.execute("SELECT %s", [n]) for n in range(20)]
    assert [cursor.fetchone() for cursor in cursors] == [(n,) for n in range(20)]

    with db.cursor().copy("COPY (SELECT id, customer FROM app.orders ORDER BY 1) TO STDOUT (FORMAT binary)") as copy:
        copy.set_types(["int8", "text"])
        assert list(copy.rows()) == [(1, "ada"), (2, "bob")]

    try:
        with db.transaction():
            db.execute("SELECT 1 / 0")
    except psycopg.errors.DivisionByZero:
        assert db.execute("SELECT 1").fetchone() == (1,), "the savepoint was rolled back to"

    notices: list[str] = []
    db.add_notice_handler(lambda notice: notices.append(notice.message_primary or ""))
    db.execute("SELECT * FROM app.orders WHERE node_id = %s", ["w9"])
    assert "node w9" in notices[0], notices
    assert psycopg.types.TypeInfo.fetch(db, "text").array_oid == 1009

print("all held")
