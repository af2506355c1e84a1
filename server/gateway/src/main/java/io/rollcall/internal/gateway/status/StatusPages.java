package io.rollcall.internal.gateway.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.ClientConnection;
import io.rollcall.internal.gateway.connections.Connections;
import io.rollcall.internal.gateway.connections.Failures;
import io.rollcall.internal.gateway.port.Endpoint.Reply;
import io.rollcall.internal.gateway.port.Pages;
import io.rollcall.jdbc.RollcallDriver;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/** The status page at {@code /}, and the files that it links to. */
public final class StatusPages implements Pages {
  /** Should markup ever slip through, the browser still runs and loads nothing of it. */
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; style-src 'self'; script-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Cache-Control",
          "no-store");

  private static final Map<String, String> SETTINGS =
      Map.of(
          "partial_results", "true", "node_timeout_ms", "2000", "slow_threshold_ms", "999999999");

  private final Connections connections;
  private final String serverId;
  private final String version;
  private final boolean tls;
  // One copy, however many download it at once.
  private final Supplier<Reply> driver = Suppliers.memoize(StatusPages::readDriver);

  public StatusPages(Connections connections, String serverId, String version, boolean tls) {
    this.tls = tls;
    this.connections = connections;
    this.serverId = serverId;
    this.version = version;
  }

  @Override
  public Reply get(String path, String host, Caller caller) {
    try {
      return switch (path) {
        case "/" -> status(host, caller);
        case "/status.css" -> resource("status.css", "text/css");
        case "/status.js" -> resource("status.js", "text/javascript");
        case "/rollcall-driver.jar" -> driver.get();
        default -> Reply.text(404, "There is no such page; this Rollcall server's status is at /.");
      };
    } catch (IOException | RuntimeException e) {
      return Reply.text(500, Failures.report(e).getMessage());
    }
  }

  private Reply status(String host, Caller caller) {
    String id = "status:" + UUID.randomUUID();
    ClientConnection connection = connections.open(id, SETTINGS, false, caller);
    Map<Section, Section.Content> sections = new EnumMap<>(Section.class);
    try {
      for (Section section : Section.values()) {
        sections.put(section, section.read(connection, sections.size(), caller));
      }
    } finally {
      connections.close(id);
    }
    // A browser leaves out its default port, and the driver would assume 8765.
    String url =
        "jdbc:rollcall://"
            + host
            + (host.lastIndexOf(':') > host.lastIndexOf(']') ? "" : tls ? ":443" : ":80")
            + (tls ? "?tls=true" : "");
    String html = StatusHtml.page(serverId, version, url, sections);
    return new Reply(200, "text/html; charset=utf-8", html.getBytes(UTF_8), HEADERS);
  }

  private static Reply resource(String name, String type) throws IOException {
    try (InputStream in = requireNonNull(StatusPages.class.getResourceAsStream(name))) {
      return new Reply(200, type + "; charset=utf-8", in.readAllBytes(), HEADERS);
    }
  }

  private static Reply readDriver() {
    try {
      Path jar =
          Path.of(RollcallDriver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return new Reply(200, "application/java-archive", Files.readAllBytes(jar), HEADERS);
    } catch (IOException | URISyntaxException e) {
      return Reply.text(404, "This server does not run from the archive, so it has no driver jar.");
    }
  }
}
