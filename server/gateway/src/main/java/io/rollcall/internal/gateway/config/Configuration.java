package io.rollcall.internal.gateway.config;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.engines.jdbc.DatabaseLogin;
import io.rollcall.internal.engines.jdbc.Drivers;
import io.rollcall.internal.engines.jdbc.SourceConfig;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Setting;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a server is told at start.
 *
 * @param store the PostgreSQL database of the store, or null for SQLite in the data folder
 * @param defaults the settings with which a connection begins
 */
public record Configuration(
    @Nullable DatabaseLogin store,
    List<SourceConfig> sources,
    Settings defaults,
    Security security,
    Limits limits,
    HistoryOptions history,
    Map<String, NotifyTarget> targets) {
  public static final Configuration EMPTY =
      new Configuration(
          null,
          List.of(),
          Settings.DEFAULTS,
          Security.NONE,
          Limits.DEFAULTS,
          HistoryOptions.DEFAULTS,
          Map.of());

  private static final Pattern CATALOG_NAME = Pattern.compile("[\\p{L}\\p{N}_-]{1,128}");
  private static final int CACHE_TTL_MS = 60_000;
  private static final int TIMEOUT_MS = 10_000;
  private static final int MAX_CONNECTIONS = 10;
  private static final int MAX_MILLIS = 999_999_999;

  public Configuration {
    sources = List.copyOf(sources);
  }

  /**
   * Reads and checks a file whole, without connecting to anything.
   *
   * @throws IOException with one sentence that gives the file, the line and the cause
   */
  public static Configuration read(Path file, Map<String, String> environment, Drivers drivers)
      throws IOException {
    Section top = ConfigFile.parse(file, environment);
    top.allow(
        "store",
        "catalogs",
        "console",
        "defaults",
        "users",
        "node_tokens",
        "tls",
        "limits",
        "history",
        "notify");
    Section store = top.section("store");
    Section catalogs = top.section("catalogs");
    List<SourceConfig> sources = new ArrayList<>();
    Set<String> taken = new HashSet<>(Set.of(TableName.OWN_CATALOG));
    for (String name : catalogs.keys()) {
      if (!CATALOG_NAME.matcher(name).matches()) {
        throw catalogs.mistake(name, "a catalog's name holds only letters, digits, _ and -");
      }
      if (!taken.add(Names.fold(name))) {
        throw catalogs.mistake(name, "there is already a catalog '" + Names.fold(name) + "'");
      }
      sources.add(source(name, catalogs.section(name), file, drivers));
    }
    return new Configuration(
        store.keys().isEmpty() ? null : store(store, drivers),
        sources,
        defaults(top.section("defaults")),
        Security.read(top),
        Limits.read(top.section("limits")),
        HistoryOptions.read(top.section("history")),
        NotifyTarget.read(top.section("notify")));
  }

  private static DatabaseLogin store(Section section, Drivers drivers) throws IOException {
    section.allow("url", "user", "password");
    DatabaseLogin login = login(section);
    if (!login.url().startsWith("jdbc:postgresql:") || drivers.forUrl(login.url()).isEmpty()) {
      throw section.mistake(
          "url",
          "the store's url must be like jdbc:postgresql://HOST/DATABASE; without [store], it is"
              + " SQLite in the data folder");
    }
    return login;
  }

  private static SourceConfig source(String name, Section section, Path file, Drivers drivers)
      throws IOException {
    section.allow(
        "url",
        "user",
        "password",
        "rules",
        "writable",
        "cache_ttl_ms",
        "timeout_ms",
        "max_connections");
    DatabaseLogin login = login(section);
    Optional<Driver> driver = drivers.forUrl(login.url());
    if (driver.isEmpty()) {
      throw section.mistake(
          "url",
          "no driver takes this url; write jdbc:postgresql://HOST/DATABASE,"
              + " jdbc:mariadb://HOST/DATABASE or jdbc:sqlite:FILE, or put another driver's jar"
              + " into the folder "
              + driversBeside(file));
    }

    return new SourceConfig(
        name,
        login,
        driver.get(),
        section.rules(false),
        Duration.ofMillis(section.number("cache_ttl_ms", 0, MAX_MILLIS, CACHE_TTL_MS)),
        Duration.ofMillis(section.number("timeout_ms", 1, MAX_MILLIS, TIMEOUT_MS)),
        section.number("max_connections", 1, 1000, MAX_CONNECTIONS),
        section.flag("writable"));
  }

  /** The folder of JDBC drivers that goes with a configuration file. */
  public static Path driversBeside(Path file) {
    return folderOf(file).resolve("drivers");
  }

  static Path folderOf(Path file) {
    return requireNonNull(file.toAbsolutePath().getParent());
  }

  private static DatabaseLogin login(Section section) throws IOException {
    return new DatabaseLogin(
        section.requiredText("url").strip(), section.text("user"), section.text("password"));
  }

  private static Settings defaults(Section section) throws IOException {
    section.allow(Arrays.stream(Setting.values()).map(Setting::key).toArray(String[]::new));
    Settings settings = Settings.DEFAULTS;
    for (String key : section.keys()) {
      try {
        settings = settings.with(key, section.scalar(key));
      } catch (RollcallException e) {
        throw section.mistake(key, e.getMessage());
      }
    }
    return settings;
  }
}
