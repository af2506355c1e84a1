package io.rollcall.internal.gateway.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.connections.Caller;
import io.rollcall.internal.gateway.connections.Failures;
import io.rollcall.internal.gateway.operations.Metrics;
import io.rollcall.internal.gateway.port.Endpoint.Reply;
import io.rollcall.internal.gateway.port.Pages;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.jdbc.RollcallDriver;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Answers GET: the console's files, which hold no data, and for users the metrics and the driver.
 */
public final class ServedFiles implements Pages {
  /** Should markup ever slip through, the browser still runs and loads nothing of it. */
  static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Referrer-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private static final Pattern FILE =
      Pattern.compile("/console(?:/[a-z]+)?/[\\w-]+(?:\\.\\w+)*\\.(\\w+)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html",
          "text/html",
          "css",
          "text/css",
          "js",
          "text/javascript",
          "svg",
          "image/svg+xml",
          "md",
          "text/plain");

  private final ConsoleLogins logins;
  private final Metrics metrics;
  // One copy, however many download it at once.
  private final Supplier<Reply> driver = Suppliers.memoize(ServedFiles::readDriver);

  public ServedFiles(ConsoleLogins logins, Metrics metrics) {
    this.logins = logins;
    this.metrics = metrics;
  }

  @Override
  public Reply get(String path, Caller caller) {
    if (!path.equals("/metrics") && !path.equals("/rollcall-driver.jar")) {
      return consoleFile(path.equals("/") ? "/console/index.html" : path);
    }
    Rights rights;
    try {
      rights = logins.rightsOf(caller.credentials());
    } catch (RollcallException e) {
      return Reply.text(401, e.getMessage()).askingForLogin();
    }
    return path.equals("/metrics")
        ? new Reply(
            200, "text/plain; version=0.0.4; charset=utf-8", metrics.scrape(rights).getBytes(UTF_8))
        : driver.get();
  }

  private static Reply consoleFile(String path) {
    Matcher file = FILE.matcher(path);
    String type = file.matches() ? TYPES.get(file.group(1)) : null;
    try (InputStream in = type == null ? null : ServedFiles.class.getResourceAsStream(path)) {
      return in == null
          ? Reply.text(404, "There is no such page; this Rollcall server's console is at /.")
          : new Reply(200, type + "; charset=utf-8", in.readAllBytes(), HEADERS);
    } catch (IOException e) {
      return Reply.text(500, Failures.report(e).getMessage());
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
