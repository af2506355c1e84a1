package io.rollcall.tck.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.ServerOptions;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.connections.Leases;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** A server in this JVM with one {@code --files} folder, and a connection to it. */
final class FileServer extends Session {
  final Path data;
  final Path files;
  private final Server server;

  private FileServer(Server server, Path home) throws SQLException {
    super(server.url());
    this.server = server;
    data = home.resolve("data");
    files = home.resolve("files");
  }

  /** It has the views {@code digits(d)} and {@code thousand(n)}, which count from 0. */
  static FileServer start(Path folder) throws IOException, SQLException {
    Path home = folder.toRealPath();
    Server server =
        Server.start(
            new ServerOptions(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                null,
                Server.DEFAULT_ID,
                Leases.DEFAULTS,
                Files.createDirectories(home.resolve("data")),
                List.of(Files.createDirectories(home.resolve("files"))),
                Configuration.EMPTY));
    FileServer started = new FileServer(server, home);
    started.run(
        "CREATE VIEW digits AS SELECT * FROM (VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9) AS v(d)",
        "CREATE VIEW thousand AS SELECT a.d * 100 + b.d * 10 + c.d AS n FROM digits a, digits b, digits c");
    return started;
  }

  Session another() throws SQLException {
    return new Session(server.url());
  }

  /** Puts a file into the {@code --files} folder. */
  Path save(String name, byte[] content) throws IOException {
    Path file = files.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }

  Path save(String name, String content) throws IOException {
    return save(name, content.getBytes(UTF_8));
  }

  @Override
  public void close() throws SQLException {
    try (server) {
      super.close();
    }
  }
}
