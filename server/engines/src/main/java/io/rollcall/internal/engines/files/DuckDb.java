package io.rollcall.internal.engines.files;

import static java.util.stream.Collectors.joining;

import io.rollcall.internal.catalog.Execution;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one DuckDB of a data folder, which starts when it is first used. It holds no table of its
 * own, fetches no extension, and can open files only where tables may be.
 */
final class DuckDb {
  static final String MEMORY_PROPERTY = "rollcall.duckdb.memory_mb";

  private static final Logger LOG = LoggerFactory.getLogger(DuckDb.class);
  private static final Map<Locations, DuckDb> SHARED = new HashMap<>();
  private static final long MIN_DEFAULT_MB = 512;
  private static final long MB_PER_THREAD = 128;

  private final Locations locations;
  private final long megabytes =
      Long.getLong(
          MEMORY_PROPERTY, Math.max(MIN_DEFAULT_MB, (Runtime.getRuntime().maxMemory() >> 20) / 2));
  private int users;
  private @Nullable DuckDBConnection root;
  private final List<SpillFolder> spills = new ArrayList<>();

  private DuckDb(Locations locations) {
    this.locations = locations;
    SpillFolder.sweep(locations.spill());
  }

  /** Each caller must {@link #release} it. */
  static DuckDb share(Locations locations) {
    synchronized (SHARED) {
      DuckDb duck = SHARED.computeIfAbsent(locations, DuckDb::new);
      duck.users++;
      return duck;
    }
  }

  /** The subject begins the sentence of a failure. */
  DuckSession open(String subject, Execution execution) {
    try {
      return new DuckSession(this, connect(), subject, execution.cancellation());
    } catch (SQLException | IOException | LinkageError e) {
      throw Failures.of("DuckDB, which reads and writes files, cannot start", e);
    }
  }

  private synchronized DuckDBConnection connect() throws SQLException, IOException {
    if (root == null) {
      root = start();
    }
    return root.duplicate();
  }

  private DuckDBConnection start() throws SQLException, IOException {
    SpillFolder spill = SpillFolder.create(locations.spill());
    spills.add(spill);
    long processors = Runtime.getRuntime().availableProcessors();
    Properties settings = new Properties();
    settings.put(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    settings.put("autoinstall_known_extensions", "false");
    settings.put("autoload_known_extensions", "false");
    settings.put("allow_community_extensions", "false");
    settings.put("memory_limit", megabytes + "MiB");
    settings.put("threads", "" + Math.max(1, Math.min(processors, megabytes / MB_PER_THREAD)));
    settings.put("temp_directory", spill.path().toString());
    DuckDBConnection connection =
        (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
    unlinkLibrary();
    String allowed =
        locations.all().stream().map(path -> DuckSql.text(path.toString())).collect(joining(", "));
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET GLOBAL TimeZone = 'UTC'");
      statement.execute("SET enable_external_file_cache = false");
      statement.execute("SET allowed_directories = [" + allowed + "]");
      statement.execute("SET enable_external_access = false");
      statement.execute("SET lock_configuration = true");
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  /** The driver unpacks 70 MB into a temporary file, which each killed server would leave. */
  private static void unlinkLibrary() {
    Pattern unpacked = Pattern.compile(" (/.*/libduckdb_java\\d+\\.so)$");
    try (Stream<String> mapped = Files.lines(Path.of("/proc/self/maps"))) {
      for (Matcher file : mapped.map(unpacked::matcher).filter(Matcher::find).toList()) {
        Files.deleteIfExists(Path.of(file.group(1)));
      }
    } catch (IOException | UncheckedIOException e) {
      LOG.debug("DuckDB's unpacked library stays until the server exits: {}", e.toString());
    }
  }

  /** After an internal error DuckDB refuses all work, so the next session starts another. */
  synchronized void stop() {
    try {
      if (root != null) {
        root.close();
      }
    } catch (SQLException e) {
      LOG.warn("DuckDB did not close cleanly: {}", e.toString());
    } finally {
      root = null;
    }
  }

  long megabytes() {
    return megabytes;
  }

  void release() {
    synchronized (SHARED) {
      if (--users > 0) {
        return;
      }
      SHARED.remove(locations);
    }
    synchronized (this) {
      stop();
      spills.forEach(SpillFolder::close);
    }
  }
}
