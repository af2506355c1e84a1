package io.rollcall.tck.harness;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.util.EnumMap;
import java.util.Map;

/**
 * The database servers that all tests of one JVM share; each test makes its own database in them.
 * Asking for one that is not installed skips the test or, under {@code CI=true}, fails it.
 */
public final class Databases {
  private static final Map<DatabaseProduct, DatabaseServer> RUNNING =
      new EnumMap<>(DatabaseProduct.class);

  private Databases() {}

  public static DatabaseServer postgres() {
    return of(DatabaseProduct.POSTGRESQL);
  }

  public static DatabaseServer mariadb() {
    return of(DatabaseProduct.MARIADB);
  }

  public static synchronized DatabaseServer of(DatabaseProduct product) {
    product.whyAbsent().ifPresent(Databases::skip);
    return RUNNING.computeIfAbsent(product, DatabaseServer::start);
  }

  private static void skip(String reason) {
    if ("true".equals(System.getenv("CI"))) {
      fail(reason);
    }
    // Maven counts skipped tests, but does not print why.
    System.err.println("Skipped, because " + reason);
    abort(reason);
  }
}
