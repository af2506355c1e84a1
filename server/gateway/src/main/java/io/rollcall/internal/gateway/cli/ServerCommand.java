package io.rollcall.internal.gateway.cli;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.engines.jdbc.Drivers;
import io.rollcall.internal.gateway.Server;
import io.rollcall.internal.gateway.ServerOptions;
import io.rollcall.internal.gateway.config.Configuration;
import io.rollcall.internal.gateway.config.Security;
import io.rollcall.internal.gateway.connections.Leases;
import io.rollcall.internal.gateway.operations.AuditLog;
import io.rollcall.internal.gateway.operations.ServerLog;
import io.rollcall.internal.gateway.operations.Vitals;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.link.Identity;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code rollcall server}. */
@Command(
    name = "server",
    description = "Serves JDBC clients and nodes on one port, until it is stopped.",
    sortOptions = false,
    showDefaultValues = true)
final class ServerCommand implements Callable<Integer> {
  private static final int EXIT_DEAD = 70;

  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--port", paramLabel = "PORT", description = "The port; 0 picks a free one.")
  private int port = 8765;

  @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on.")
  private String bind = "127.0.0.1";

  @Option(
      names = "--advertise",
      paramLabel = "HOST:PORT",
      showDefaultValue = Visibility.NEVER,
      description =
          "Where nodes reach this server, if servers share a store (default: its bound address, or this host's).")
  private @Nullable String advertise;

  @Option(
      names = "--id",
      paramLabel = "ID",
      showDefaultValue = Visibility.NEVER,
      description =
          "The server's own node_id (default: server; with a PostgreSQL store, followed by host and port).")
  private @Nullable String id;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "The folder for what the server keeps.")
  private Path data = Path.of("rollcall-data");

  @Option(names = "--config", paramLabel = "FILE", description = "The configuration, in TOML.")
  private @Nullable Path config;

  @Option(
      names = "--files",
      paramLabel = "DIR",
      showDefaultValue = Visibility.NEVER,
      description = "A folder that a table's LOCATION may lead into. May be repeated.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--audit-log",
      paramLabel = "FILE",
      description = "A file to which every statement is appended, with its user and outcome.")
  private @Nullable Path auditLog;

  @Option(
      names = "--drain-seconds",
      paramLabel = "N",
      description = "How long running statements may go on after SIGTERM.")
  private int drainSeconds = 10;

  @Option(
      names = "--insecure",
      description =
          "Allows a --bind beyond loopback without users and node tokens. Anyone who reaches "
              + "the port can then read every table and join as a node.")
  private boolean insecure;

  @Override
  public Integer call() throws IOException, InterruptedException {
    InetSocketAddress address = address();
    Configuration configuration = configuration();
    if (!address.getAddress().isLoopbackAddress()) {
      checkExposure(configuration.security());
    }
    ServerLog.captureJdkLogging();
    ServerOptions options =
        new ServerOptions(
            address,
            advertise,
            id(configuration),
            Leases.DEFAULTS,
            data,
            fileFolders(),
            configuration);
    Server server =
        auditLog == null ? Server.start(options) : Server.start(options, AuditLog.open(auditLog));
    Runnable stop =
        () -> {
          server.drain(Duration.ofSeconds(drainSeconds));
          server.close();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop, "rollcall-shutdown"));
    if (configuration.security().users().isEmpty()) {
      log()
          .warn(
              "There are no [users], so {} may run any statement.",
              address.getAddress().isLoopbackAddress()
                  ? "every account on this machine"
                  : "whoever reaches the port");
    }
    Vitals vitals = server.vitals();
    Thread.setDefaultUncaughtExceptionHandler(vitals);
    System.out.println("ready " + server.url());
    String death;
    while ((death = vitals.check()) == null) {
      Thread.sleep(1000);
    }
    try {
      log().error("{} It exits.", death);
    } finally {
      // An orderly stop would wait for the threads that are gone.
      Runtime.getRuntime().halt(EXIT_DEAD);
    }
    return EXIT_DEAD;
  }

  /** No constant, since every other command would then set the log up. */
  private static Logger log() {
    return LoggerFactory.getLogger(ServerCommand.class);
  }

  /** Servers that share a store see each other as nodes, so each needs an id of its own. */
  private String id(Configuration configuration) {
    if (id != null || configuration.store() == null) {
      return Objects.requireNonNullElse(id, Server.DEFAULT_ID);
    }
    return Server.DEFAULT_ID
        + "-"
        + Identity.hostName()
        + "-"
        + (port == 0 ? ProcessHandle.current().pid() : port);
  }

  private List<Path> fileFolders() throws IOException {
    List<Path> folders = new ArrayList<>();
    for (Path folder : files) {
      if (!Files.isDirectory(folder)) {
        throw mistake("--files names no folder: " + folder);
      }
      folders.add(folder.toRealPath());
    }
    return folders;
  }

  private Configuration configuration() throws IOException {
    if (config == null) {
      return Configuration.EMPTY;
    }
    Path installed = Path.of(System.getProperty("rollcall.home", ""), "drivers");
    Drivers drivers = Drivers.in(List.of(Configuration.driversBeside(config), installed));
    return Configuration.read(config, System.getenv(), drivers);
  }

  private InetSocketAddress address() {
    if (port < 0 || port > 65_535) {
      throw mistake("--port must be from 0 to 65535, not " + port);
    }
    try {
      if (advertise != null) {
        NodeConfig.parseAddress(advertise);
      }
    } catch (IllegalArgumentException e) {
      throw mistake("--advertise must be HOST:PORT, not " + advertise);
    }
    if (drainSeconds < 0) {
      throw mistake("--drain-seconds cannot be negative");
    }
    if (id != null && id.isBlank()) {
      throw mistake("--id cannot be blank");
    }
    InetSocketAddress address = new InetSocketAddress(bind, port);
    if (address.isUnresolved()) {
      throw mistake("--bind names no known host: " + bind);
    }
    return address;
  }

  private void checkExposure(Security security) {
    boolean users = !security.users().isEmpty();
    boolean tokens = !security.tokens().isEmpty();
    if (!(users && tokens) && !insecure) {
      throw mistake(
          "--bind %s reaches beyond this machine, so it needs %s in the configuration, or --insecure"
              .formatted(
                  bind,
                  users ? "[[node_tokens]]" : tokens ? "[users]" : "[users] and [[node_tokens]]"));
    }
    if ((users || tokens) && security.tls() == null) {
      log().warn("Without [tls], passwords, tokens and data cross the network in clear.");
    }
  }

  private ParameterException mistake(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }
}
