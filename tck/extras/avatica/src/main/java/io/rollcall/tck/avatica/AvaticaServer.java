package io.rollcall.tck.avatica;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.calcite.avatica.jdbc.JdbcMeta;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.server.AvaticaProtobufHandler;
import org.apache.calcite.avatica.server.HttpServer;
import org.eclipse.jetty.server.ServerConnector;

/** Serves an H2 database in memory, in protobuf and on loopback, until its input ends. */
public final class AvaticaServer {
  private static final String URL = "jdbc:h2:mem:bench;DB_CLOSE_DELAY=-1";

  private AvaticaServer() {}

  /** The arguments are statements that fill the database. Prints {@code ready PORT}. */
  public static void main(String[] arguments) throws IOException, SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement()) {
      for (String sql : arguments) {
        statement.execute(sql);
      }
    }
    HttpServer server =
        new HttpServer(0, new AvaticaProtobufHandler(new LocalService(new JdbcMeta(URL)))) {
          @Override
          protected ServerConnector configureConnector(ServerConnector connector, int port) {
            connector.setHost("127.0.0.1");
            return super.configureConnector(connector, port);
          }
        };
    server.start();
    System.out.println("ready " + server.getPort());
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }
}
