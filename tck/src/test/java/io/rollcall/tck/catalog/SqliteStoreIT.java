package io.rollcall.tck.catalog;

import io.rollcall.internal.catalog.store.Store;
import java.nio.file.Path;

class SqliteStoreIT extends StoreSuite {
  static Rig rigIn(Path folder) {
    Store.inFolder(folder).close();
    return new Rig(folder, "jdbc:sqlite:" + folder.resolve("catalog.db"), null, null);
  }

  @Override
  Rig open() {
    return rigIn(folder);
  }
}
