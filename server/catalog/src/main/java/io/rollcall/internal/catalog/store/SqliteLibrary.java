package io.rollcall.internal.catalog.store;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.slf4j.LoggerFactory;

/** SQLite's driver unpacks its native library into a file, which each killed server would leave. */
final class SqliteLibrary {
  private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";
  private static boolean loaded;

  private SqliteLibrary() {}

  /** Has it unpacked into a folder of its own, and deletes that once the library is mapped. */
  static synchronized void load() {
    if (loaded) {
      return;
    }
    loaded = true;
    String parent = System.getProperty(FOLDER_PROPERTY, System.getProperty("java.io.tmpdir"));
    try {
      Path folder = Files.createTempDirectory(Path.of(parent), "rollcall-sqlite");
      System.setProperty(FOLDER_PROPERTY, folder.toString());
      try {
        DriverManager.getConnection("jdbc:sqlite::memory:").close();
      } finally {
        System.setProperty(FOLDER_PROPERTY, parent);
        delete(folder);
      }
    } catch (IOException | SQLException e) {
      // Whoever needs SQLite fails with the cause; Windows keeps a library that is in use.
      LoggerFactory.getLogger(SqliteLibrary.class).debug("SQLite's library: {}", e.toString());
    }
  }

  private static void delete(Path folder) throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }
}
