package io.rollcall.internal.gateway.pgcatalog;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.catalog.SchemaName;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What pg_catalog shows of the session that reads it. */
public interface SessionFacts {
  /** The release whose catalog clients are to expect. */
  String POSTGRES_VERSION = "15.0";

  int processId();

  String user();

  Rights rights();

  /** Its catalog is the session's database. */
  SchemaName path();

  /** Rollcall's own. */
  String serverVersion();

  Map<String, String> settings();

  /** Refuses an unknown name. */
  String setting(String name);

  /** Null resets it. A local value lasts until the transaction ends. */
  void set(String name, @Nullable String value, boolean local);
}
