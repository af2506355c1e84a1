package io.rollcall.tck.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Servers from Maven Central, each set up to listen on one port of loopback. */
enum Program {
  TOMCAT(
      "org.apache.catalina.startup.Bootstrap",
      "http-nio-%",
      "Catalina:type=GlobalRequestProcessor,%",
      "requestCount") {
    @Override
    List<String> arguments(Path folder, int port) throws IOException {
      Files.createDirectories(folder.resolve("conf"));
      Files.createDirectories(folder.resolve("webapps/ROOT"));
      Files.writeString(folder.resolve("webapps/ROOT/hello.txt"), "hello");
      Files.writeString(
          folder.resolve("conf/server.xml"),
          """
          <Server port="-1"><Service name="Catalina">
            <Connector address="127.0.0.1" port="%d"/>
            <Engine name="Catalina" defaultHost="localhost"><Host name="localhost" appBase="webapps"/></Engine>
          </Service></Server>
          """
              .formatted(port));
      Files.writeString(
          folder.resolve("conf/web.xml"),
          """
          <web-app>
            <servlet><servlet-name>files</servlet-name>
              <servlet-class>org.apache.catalina.servlets.DefaultServlet</servlet-class></servlet>
            <servlet-mapping><servlet-name>files</servlet-name><url-pattern>/</url-pattern></servlet-mapping>
          </web-app>
          """);
      return List.of("start");
    }

    @Override
    void assertServes(int port) throws IOException {
      assertThat(exchange(port, "GET /hello.txt HTTP/1.0\r\n\r\n"))
          .startsWith("HTTP/1.1 200")
          .endsWith("hello");
    }
  },

  /**
   * It serves through an older Netty, with an older SLF4J, Guava and protobuf on its class path.
   */
  ZOOKEEPER(
      "org.apache.zookeeper.server.ZooKeeperServerMain",
      "%ioEventLoopGroup-%",
      "org.apache.ZooKeeperService:%",
      "PacketsReceived") {
    @Override
    List<String> arguments(Path folder, int port) throws IOException {
      Files.writeString(
          folder.resolve("zoo.cfg"),
          """
          dataDir=data
          clientPortAddress=127.0.0.1
          clientPort=%d
          admin.enableServer=false
          4lw.commands.whitelist=srvr
          serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory
          """
              .formatted(port));
      return List.of("./zoo.cfg");
    }

    @Override
    void assertServes(int port) throws IOException {
      assertThat(exchange(port, "srvr")).contains("Mode: standalone");
    }
  },

  H2("org.h2.tools.Server", "H2 TCP Server%", "org.h2:%", "CacheSizeMax") {
    @Override
    List<String> arguments(Path folder, int port) {
      return List.of("-tcp", "-tcpPort", "" + port, "-ifNotExists", "-baseDir", folder.toString());
    }

    @Override
    void assertServes(int port) throws SQLException {
      try (Connection h2 =
          DriverManager.getConnection(
              "jdbc:h2:tcp://127.0.0.1:" + port + "/db;JMX=TRUE;DB_CLOSE_DELAY=-1")) {
        assertThat(Sql.rows(h2, "SELECT 6 * 7")).containsExactly("42");
      }
    }
  };

  final String mainClass;
  final String threadPattern;
  final String beanPattern;
  final String attribute;

  Program(String mainClass, String threadPattern, String beanPattern, String attribute) {
    this.mainClass = mainClass;
    this.threadPattern = threadPattern;
    this.beanPattern = beanPattern;
    this.attribute = attribute;
  }

  /** Writes its configuration into its working folder. */
  abstract List<String> arguments(Path folder, int port) throws IOException;

  abstract void assertServes(int port) throws IOException, SQLException;

  ProcessBuilder command(Path folder, int port, List<String> flags) throws IOException {
    List<String> all = new ArrayList<>(List.of("-Xmx128m", "-Dh2.bindAddress=127.0.0.1"));
    all.addAll(flags);
    return Jvms.command(
            Jvms.program(name().toLowerCase(Locale.ROOT)),
            mainClass,
            all,
            arguments(folder, port).toArray(String[]::new))
        .directory(folder.toFile());
  }

  private static String exchange(int port, String request) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", port)) {
      socket.setSoTimeout(30_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
