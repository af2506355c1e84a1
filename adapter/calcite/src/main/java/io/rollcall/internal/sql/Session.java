package io.rollcall.internal.sql;

import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.TableName;

/** What a connection keeps between statements. Thread-safe. */
public final class Session {
  private Settings settings = Settings.DEFAULTS;
  private String schema = TableName.DEFAULT_SCHEMA;

  public synchronized Settings settings() {
    return settings;
  }

  /** Refuses an unknown name or an impossible value. */
  public synchronized void set(String name, String value) {
    settings = settings.with(name, value);
  }

  /** Where a table that is named without a schema is looked for. */
  public synchronized String schema() {
    return schema;
  }

  /** The caller has checked that the schema exists, and gives its declared spelling. */
  public synchronized void useSchema(String name) {
    schema = name;
  }
}
