"""Superset, through its REST API: a database, a dataset of jvm.history, and a time series."""
import os
import time
from pathlib import Path
from typing import Any

config = Path(os.environ["SUPERSET_HOME"], "superset_config.py")
config.write_text("SECRET_KEY = 'only for this test'\nWTF_CSRF_ENABLED = False\nTALISMAN_ENABLED = False\n")
os.environ["SUPERSET_CONFIG_PATH"] = str(config)

from flask_migrate import upgrade
from superset.app import create_app

app = create_app()
with app.app_context():
    from superset import appbuilder, security_manager

    upgrade()
    appbuilder.add_permissions(update_perms=True)
    security_manager.sync_role_definitions()
    security_manager.add_user("admin", "A", "A", "a@example.invalid", security_manager.find_role("Admin"), "admin")

web = app.test_client()
web.post("/login/", data={"username": "admin", "password": "admin"})


def call(path: str, body: object = None) -> Any:
    reply = web.get(f"/api/v1/{path}") if body is None else web.post(f"/api/v1/{path}", json=body)
    assert reply.status_code < 300, (path, reply.text)
    return reply.json


url = f"postgresql://ada@127.0.0.1:{os.environ['PGPORT']}/rollcall"
database = call("database/", {"database_name": "Rollcall", "sqlalchemy_uri": url})["id"]
assert "jvm" in call(f"database/{database}/schemas/")["result"]
assert "history" in [each["value"] for each in call(f"database/{database}/tables/?q=(schema_name:jvm)")["result"]]
dataset = call("dataset/", {"database": database, "schema": "jvm", "table_name": "history"})["id"]
columns = {each["column_name"]: each for each in call(f"dataset/{dataset}")["result"]["columns"]}
assert columns["snapshot_at"]["is_dttm"], columns

axis = {"columnType": "BASE_AXIS", "expressionType": "SQL", "label": "snapshot_at", "sqlExpression": "snapshot_at", "timeGrain": "PT1M"}
heap = {"expressionType": "SIMPLE", "aggregate": "AVG", "column": {"column_name": "heap_used_bytes"}, "label": "AVG(heap_used_bytes)"}
query = {
    "columns": [axis, "node_id"],
    "metrics": [heap],
    "series_columns": ["node_id"],
    "series_limit": 5,
    "filters": [{"col": "snapshot_at", "op": "TEMPORAL_RANGE", "val": "yesterday : tomorrow"}],
    "row_limit": 1000,
}
for _ in range(60):
    chart = call("chart/data", {"datasource": {"id": dataset, "type": "table"}, "queries": [query], "force": True})
    if points := chart["result"][0]["data"]:
        break
    time.sleep(1)
assert points[0]["AVG(heap_used_bytes)"] > 0 and abs(points[0]["snapshot_at"] / 1000 - time.time()) < 3600, points

print("all held")
