"""SQLAlchemy's reflection, and pandas on top of it."""
import importlib.util

import pandas
import sqlalchemy as sa

drivers = ["psycopg2"] + (["psycopg"] if sa.__version__ >= "2" and importlib.util.find_spec("psycopg") else [])
for driver in drivers:
    engine = sa.create_engine(f"postgresql+{driver}://")
    catalog = sa.inspect(engine)
    assert {"app", "jvm", "public"} <= set(catalog.get_schema_names())
    assert "prices" in catalog.get_table_names()
    assert "threads" in catalog.get_table_names("jvm")
    assert catalog.get_view_names() == ["paid"]
    assert "app.orders" in catalog.get_view_definition("paid")
    assert catalog.has_table("prices") and not catalog.has_table("orders")

    orders = sa.Table("orders", sa.MetaData(), schema="app", autoload_with=engine)
    types = [column.type.compile(engine.dialect) for column in orders.columns]
    assert types == ["TEXT", "TEXT", "BIGINT", "TEXT", "TIMESTAMP WITH TIME ZONE", "DOUBLE PRECISION", "BOOLEAN"], types
    assert orders.c.node_id.comment == "The node that holds the row"
    assert str(catalog.get_columns("prices")[1]["type"]) == "NUMERIC(6, 2)"

    with engine.connect() as db:
        frame = pandas.read_sql(sa.select(orders).where(orders.c.id > 0).order_by(orders.c.id).limit(5), db)
        assert [frame[name].dtype.kind for name in ["id", "placed_at", "weight", "paid"]] == list("iMfb")
        assert frame.placed_at[0] == pandas.Timestamp("2026-03-01T12:00:00.250Z")
        assert pandas.read_sql("prices", db).price[0] == 19.99

print("all held")
