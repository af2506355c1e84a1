package io.rollcall.tck.engines;

import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.tck.harness.DatabaseProduct;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import io.rollcall.tck.harness.StoreCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** One cluster for all the engines' tests, with a writable catalog for each installed database. */
final class SharedCluster implements ParameterResolver {
  static final String MARIADB_SCHEMA = "engines";

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == StoreCluster.class;
  }

  @Override
  public StoreCluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
    ExtensionContext.Store store =
        context.getRoot().getStore(ExtensionContext.Namespace.create(SharedCluster.class));
    TemporaryFolder folder =
        store.getOrComputeIfAbsent("folder", key -> new TemporaryFolder(), TemporaryFolder.class);
    return store.getOrComputeIfAbsent("cluster", key -> start(folder.path()), StoreCluster.class);
  }

  private static StoreCluster start(Path folder) {
    try {
      String sqlite = "jdbc:sqlite:" + Files.createFile(folder.resolve("target.db"));
      StringBuilder toml =
          new StringBuilder(
              "[catalogs.lite]\nurl = '%1$s'\nwritable = true\n[catalogs.closed]\nurl = '%1$s'\n"
                  .formatted(sqlite));
      for (DatabaseProduct product : DatabaseProduct.values()) {
        if (product.whyAbsent().isEmpty()) {
          DatabaseServer server = Databases.of(product);
          String database = server.createDatabase();
          if (product == DatabaseProduct.MARIADB) {
            try (Connection connection = server.connect(database)) {
              connection.createStatement().execute("CREATE DATABASE " + MARIADB_SCHEMA);
            }
            database = MARIADB_SCHEMA;
          }
          toml.append(
              "[catalogs.%s]\nurl = '%s'\nuser = '%s'\npassword = '%s'\nwritable = true\n"
                  .formatted(
                      product.name().toLowerCase(Locale.ROOT),
                      server.url(database),
                      DatabaseServer.USER,
                      server.password()));
        }
      }
      return new StoreCluster(
          "64m", toml.toString(), "-Xmx400m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
    } catch (IOException | SQLException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
