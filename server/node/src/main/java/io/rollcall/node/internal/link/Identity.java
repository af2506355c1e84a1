package io.rollcall.node.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.executor.Capabilities;
import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.internal.protocol.wire.NodeOffer;
import io.rollcall.node.internal.config.NodeConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Who a node says that it is. */
public final class Identity {
  private final NodeHello hello;
  private volatile String id;

  /** May be slow, as it may look up the host's name. */
  Identity(NodeConfig config) {
    id =
        Objects.requireNonNullElseGet(
            config.id(), () -> hostName() + "-" + ProcessHandle.current().pid());
    hello =
        NodeHello.newBuilder()
            .setProtocolVersion(NodeRpc.PROTOCOL_VERSION)
            .setService(Objects.requireNonNullElseGet(config.service(), Identity::defaultService))
            .setIncarnation(UUID.randomUUID().toString())
            .setProcess(process())
            .putAllLabels(config.labels())
            .setWorkers(config.workers())
            .addAllCapabilities(Capabilities.all())
            .build();
  }

  NodeHello hello(NodeOffer offer) {
    return hello.toBuilder().setId(id).setOffer(offer).build();
  }

  /** Keeps a suffix, or after a server's restart this node might take the id of the first. */
  void welcomedAs(String granted) {
    if (granted.length() > id.length()) {
      id = granted;
    }
  }

  /**
   * The same in every class loader of this JVM, which a random constant would not be. Containers
   * may share a host name and a process id, but not also a kernel's boot and a namespace.
   */
  static String process() {
    ProcessHandle self = ProcessHandle.current();
    String facts = hostName() + " " + self.pid() + " " + self.info().startInstant();
    try {
      facts += Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
      facts += Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
    } catch (IOException notLinux) {
      // The rest tells processes apart where there are no such containers.
    }
    return UUID.nameUUIDFromBytes(facts.getBytes(UTF_8)).toString();
  }

  private static String defaultService() {
    return variable("OTEL_SERVICE_NAME")
        .or(() -> variable("SPRING_APPLICATION_NAME"))
        .orElseGet(
            () ->
                mainClass(
                    System.getProperty("sun.java.command", ""),
                    System.getProperty("java.class.path", "")));
  }

  /**
   * The command is a class, a module and class, or the jar that is the class path; then arguments.
   */
  static String mainClass(String command, String classPath) {
    if (!classPath.isEmpty() && (command + " ").startsWith(classPath + " ")) {
      try (JarFile jar = new JarFile(classPath, false)) {
        Manifest manifest = jar.getManifest();
        for (String key : List.of("Start-Class", "Main-Class")) {
          String name = manifest == null ? null : manifest.getMainAttributes().getValue(key);
          if (name != null) {
            return name;
          }
        }
      } catch (IOException unreadable) {
        // The jar's own name will do.
      }
    }
    String first = command.strip().split(" ", 2)[0];
    String name = first.substring(first.lastIndexOf('/') + 1);
    return name.isEmpty() ? "java" : name;
  }

  public static String hostName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
    } catch (IOException notLinux) {
      try {
        return InetAddress.getLocalHost().getHostName();
      } catch (UnknownHostException e) {
        return variable("HOSTNAME").orElse("localhost");
      }
    }
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }
}
