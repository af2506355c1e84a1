package io.rollcall.tck.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A process of the Spring Boot application in {@code tck/extras/boot}, which knows nothing of
 * Rollcall. Its class {@code ShopController} has the routes.
 */
public final class AcmeShop implements AutoCloseable {
  /** Part of all keys, values and messages that the faults make. */
  public static final String PRIVATE_DATA = "Tulip4711";

  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private final ChildJvm jvm;
  private int port;

  public enum Fault {
    STATIC_MAP,
    BEAN_MAP,
    DRY_POOL,
    /** Needs Java 21. */
    STUCK_VIRTUAL_THREADS,
    FULL_QUEUE,
    HOT_METHOD,
    ALLOCATION_STORM,
    SWALLOWED_EXCEPTIONS,
    LEAKING_SOCKETS,
    LONG_PAUSES;

    private String path() {
      return "/faults/" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private AcmeShop(ChildJvm jvm) {
    this.jvm = jvm;
  }

  /** Returns at once, so that several can start together. */
  public static AcmeShop start(Path jdk, Path jar, String... flags) {
    List<String> command = new ArrayList<>(List.of(jdk.resolve("bin/java").toString()));
    command.addAll(List.of("-Xms256m", "-Xmx256m", "-XX:+UseSerialGC"));
    command.addAll(ChildJvm.COMMON_FLAGS);
    command.addAll(List.of(flags));
    command.addAll(List.of("-jar", jar.toString(), "--server.port=0"));
    return new AcmeShop(ChildJvm.start(new ProcessBuilder(command)));
  }

  public static Path jar() {
    String checkout = requireNonNull(System.getProperty("rollcall.checkout"), "rollcall.checkout");
    return Path.of(checkout, "tck/extras/boot/target/acme-shop.jar");
  }

  /** A copy in that folder, with commons-text 1.9 in place of 1.15.0. */
  public static Path jarWithOldLibrary(Path folder) throws IOException {
    Path copy = Files.copy(jar(), folder.resolve("acme-shop.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(copy, Map.of("compressionMethod", "STORED"))) {
      Files.delete(zip.getPath("BOOT-INF/lib/commons-text-1.15.0.jar"));
      Files.copy(
          jar().resolveSibling("old/commons-text-1.9.jar"),
          zip.getPath("BOOT-INF/lib/commons-text-1.9.jar"));
    }
    return copy;
  }

  public ChildJvm jvm() {
    return jvm;
  }

  /** Waits until it serves. */
  public synchronized int port() {
    if (port == 0) {
      port = Integer.parseInt(jvm.awaitLine("port ", PATIENCE).substring("port ".length()));
    }
    return port;
  }

  /** A plain {@code rollcall attach}, once it serves. */
  public void attach(ServerProcess server, String id, String... flags) {
    port();
    ProcessBuilder command =
        ServerProcess.command("attach", "" + jvm.pid(), "--server", server.address(), "--id", id);
    command.command().addAll(List.of(flags));
    try (ChildJvm attach = ChildJvm.start(command)) {
      if (attach.awaitExit(PATIENCE) != 0) {
        throw new IllegalStateException(attach.output());
      }
    }
  }

  public HttpResponse<String> send(String method, String path)
      throws IOException, InterruptedException {
    return HTTP.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port() + path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(PATIENCE)
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  public void switchOn(Fault fault) throws IOException, InterruptedException {
    require(send("POST", fault.path()));
  }

  public void switchOff(Fault fault) throws IOException, InterruptedException {
    require(send("DELETE", fault.path()));
  }

  private void require(HttpResponse<String> response) throws IOException {
    if (response.statusCode() != 200) {
      throw new IOException(response + "\n" + jvm.output());
    }
  }

  @Override
  public void close() {
    jvm.close();
  }
}
