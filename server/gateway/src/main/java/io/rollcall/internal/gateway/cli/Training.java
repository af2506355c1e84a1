package io.rollcall.internal.gateway.cli;

import io.rollcall.internal.engines.jdbc.Drivers;
import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.TemporaryFolder;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.internal.gateway.operations.ServerLog;
import io.rollcall.internal.gateway.operations.WarmUp;
import io.rollcall.internal.gateway.security.PasswordHash;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Loads what a server and {@code rollcall sql} load, for {@code bin/rollcall} to archive. The
 * server keeps nothing, and takes only a password that this process alone knows.
 */
public final class Training {
  private Training() {}

  public static void main(String[] arguments) throws IOException {
    ServerLog.captureJdkLogging();
    String password = UUID.randomUUID().toString();
    int failure;
    try (TemporaryFolder folder = new TemporaryFolder();
        Server server = start(folder.path(), password)) {
      List<String> words =
          new ArrayList<>(List.of("sql", server.url() + "?user=training&password=" + password));
      WarmUp.statements(Server.DEFAULT_ID).forEach(statement -> words.add("-e=" + statement));
      Main.command("server");
      failure = Main.command("sql").execute(words.toArray(String[]::new));
    }
    System.exit(failure);
  }

  private static Server start(Path folder, String password) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("rollcall.toml"),
            "[users.training]\nrole = 'admin'\npassword_hash = '%s'\n"
                .formatted(PasswordHash.of(password).text()));
    return Server.start(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
        Server.DEFAULT_ID,
        Leases.DEFAULTS,
        folder.resolve("data"),
        Configuration.read(file, Map.of(), Drivers.in(List.of())));
  }
}
