package io.rollcall.internal.gateway.cli;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.internal.gateway.demo.Shops;
import io.rollcall.internal.gateway.demo.Tour;
import io.rollcall.internal.gateway.shell.Format;
import io.rollcall.internal.gateway.shell.Shell;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rollcall demo}. */
@Command(
    name = "demo",
    description =
        "Starts a server and three shop services, shows a few statements, and opens a prompt.",
    sortOptions = false)
final class DemoCommand implements Callable<Integer> {
  private static final int USUAL_PORT = 8765;

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--port",
      paramLabel = "N",
      description =
          "The server's port (default: 8765, or a free one if that is taken or -e is given).")
  private @Nullable Integer port;

  @Option(
      names = "-e",
      paramLabel = "SQL",
      description = "Prints only this statement's result, and stops. May be repeated.")
  private List<String> statements = new ArrayList<>();

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    if (port != null && (port < 0 || port > 65_535)) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(), "--port must be from 0 to 65535, not " + port);
    }
    String classPath =
        Home.resolve("rollcall-node.jar")
            + File.pathSeparator
            + Home.resolve("demo")
            + File.separator
            + "*";
    if (statements.isEmpty()) {
      System.out.println(
          "Starting a server and three shops, and waiting for their first slow statements...");
    }
    try (Server server = startServer();
        Shops shops = new Shops();
        Shell shell = Shell.connect(server.url(), Format.TABLE)) {
      shops.start(classPath, server.address());
      shops.awaitSlowStatements(server.url());
      if (statements.isEmpty()) {
        Tour.show(shell, server.url());
        shell.prompt();
      }
      for (String statement : statements) {
        shell.run(statement);
      }
    }
    return 0;
  }

  private Server startServer() throws IOException {
    if (port != null) {
      return startOn(port);
    }
    if (!statements.isEmpty()) {
      return startOn(0);
    }
    try {
      return startOn(USUAL_PORT);
    } catch (IOException taken) {
      return startOn(0);
    }
  }

  private static Server startOn(int number) throws IOException {
    return Server.start(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), number),
        Server.DEFAULT_ID,
        Leases.DEFAULTS);
  }
}
