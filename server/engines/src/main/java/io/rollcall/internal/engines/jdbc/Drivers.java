package io.rollcall.internal.engines.jdbc;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** The JDBC drivers that ship with the server, and before them those in its drivers folders. */
public final class Drivers {
  /** It would log a malformed URL, password and all. A logger lasts only while it is held. */
  private static final Logger POSTGRES_LOG = Logger.getLogger("org.postgresql");

  static {
    POSTGRES_LOG.setLevel(Level.OFF);
  }

  private final List<Driver> added;

  public Drivers(List<Driver> added) {
    this.added = List.copyOf(added);
  }

  /** Loads the jars of those of the folders that exist. */
  public static Drivers in(List<Path> folders) throws IOException {
    List<Driver> found = new ArrayList<>();
    for (Path folder : folders) {
      if (Files.isDirectory(folder)) {
        found.addAll(load(folder));
      }
    }
    return new Drivers(found);
  }

  private static List<Driver> load(Path folder) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    // Apart from the server's libraries, of which a driver may bring other versions.
    ClassLoader loader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    try {
      return ServiceLoader.load(Driver.class, loader).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new IOException("A driver in " + folder + " cannot be loaded: " + e + ".", e);
    }
  }

  public Optional<Driver> forUrl(String url) {
    return added.stream()
        .filter(driver -> accepts(driver, url))
        .findFirst()
        .or(() -> shipped(url).filter(driver -> accepts(driver, shippedUrl(url))));
  }

  /** The URL as the driver takes it. */
  static String urlFor(Driver driver, String url) {
    return accepts(driver, url) ? url : shippedUrl(url);
  }

  private static String shippedUrl(String url) {
    return url.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
  }

  private static Optional<Driver> shipped(String url) {
    return Optional.ofNullable(
        switch (Product.of(url)) {
          case POSTGRESQL -> new org.postgresql.Driver();
          case MYSQL -> new org.mariadb.jdbc.Driver();
          case SQLITE -> new org.sqlite.JDBC();
          case OTHER -> null;
        });
  }

  private static boolean accepts(Driver driver, String url) {
    try {
      return driver.acceptsURL(url);
    } catch (SQLException | RuntimeException e) {
      return false;
    }
  }
}
