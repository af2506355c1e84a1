"""What pgcli asks for its completions, and a statement through its own executor."""
from pgcli.pgexecute import PGExecute
from pgspecial.main import PGSpecial

db = PGExecute("rollcall", "ada", "", "", "", None)
assert "jvm" in db.schemata()
assert "public" in db.search_path()
assert db.databases() == ["rollcall"]
assert ("app", "orders") in list(db.tables())
assert ("public", "paid") in list(db.views())
assert ("public", "prices", "price", "numeric") in [column[:4] for column in db.table_columns()]
assert [column[2] for column in db.view_columns()] == ["id", "customer"]
assert not list(db.foreignkeys()) + list(db.functions()) + list(db.datatypes())
for statement, first in [("SELECT customer FROM paid", "ada"), ("\\d prices", "item"), ("\\dv", "public")]:
    [result] = db.run(statement, PGSpecial())
    assert list(result[1])[0][0] == first, result

print("all held")
