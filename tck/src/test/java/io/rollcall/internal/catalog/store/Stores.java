package io.rollcall.internal.catalog.store;

import javax.sql.DataSource;

/** Opens a store over connections that a test watches. */
public final class Stores {
  private Stores() {}

  /** The connections, to either kind of database, stay the caller's to close. */
  public static Store over(DataSource connections, String place) {
    return new Store(new Database(connections, place, () -> {}), Format.CURRENT);
  }
}
