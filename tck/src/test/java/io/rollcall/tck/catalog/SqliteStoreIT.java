package io.rollcall.tck.catalog;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreIT extends StoreSuite {
  static Rig rigIn(Path folder) {
    Store.inFolder(folder).close();
    return new Rig(folder, "jdbc:sqlite:" + folder.resolve("catalog.db"), null, null);
  }

  @Override
  Rig open() {
    return rigIn(folder);
  }

  /** The fixture was written by the first release that had a store. Never write it again. */
  @Test
  void aDataFolderOfFormat1Opens(@TempDir Path old) throws IOException {
    for (String file : new String[] {"catalog.db", "fixture-table"}) {
      try (InputStream bytes =
          requireNonNull(getClass().getResourceAsStream("/data-folders/format-1/" + file))) {
        Files.copy(bytes, old.resolve(file));
      }
    }
    try (Rig server = rigIn(old)) {
      server.gives("SHOW TABLES FROM sales", "Sales Big", "Sales Orders");
      server.gives("SELECT * FROM doubled", "40", "60");
      server.gives("DESCRIBE sales.big", "amount BIGINT ");
      server.gives(
          "SHOW CREATE TABLE sales.orders",
          "CREATE TABLE \"Sales\".\"Orders\" (\"n\" BIGINT COMMENT 'a number', \"price\" DECIMAL(12, 2))"
              + " USING numbers OPTIONS (\"key\" 'value') COMMENT 'Käufe'");
      server.run("ALTER TABLE sales.orders RENAME TO public.renamed");
      server.gives("SELECT sum(n) FROM renamed", "60");
    }
  }
}
