package io.rollcall.node.internal.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.protocol.wire.NodeHello;
import io.rollcall.internal.protocol.wire.NodeOffer;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.reach.AppCode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** Who a node says that it is. */
public final class Identity {
  private final NodeHello hello;
  private volatile String id;
  private volatile String learntService = "";

  /** May be slow, as it may look up the host's name. */
  Identity(NodeConfig config, boolean isAgent) {
    id =
        Objects.requireNonNullElseGet(
            config.id(), () -> hostName() + "-" + ProcessHandle.current().pid());
    hello =
        NodeHello.newBuilder()
            .setProtocolVersion(NodeRpc.PROTOCOL_VERSION)
            .setService(namedService(config).orElseGet(AppCode::mainClass))
            .setAgent(isAgent)
            .setIncarnation(UUID.randomUUID().toString())
            .setProcess(process())
            .putAllLabels(config.labels())
            .setWorkers(config.workers())
            .addAllCapabilities(CapabilityList.read())
            .build();
  }

  NodeHello hello(NodeOffer offer) {
    return hello.toBuilder().setId(id).setOffer(withService(offer)).build();
  }

  NodeOffer withService(NodeOffer offer) {
    return offer.toBuilder().setService(learntService).build();
  }

  /** Servers take it in place of the hello's, where the node's token admits it. */
  void learnService(String name) {
    learntService = name;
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

  /** The service, if an option or a variable names it. */
  static Optional<String> namedService(NodeConfig config) {
    return Optional.ofNullable(config.service())
        .or(() -> variable("OTEL_SERVICE_NAME"))
        .or(() -> variable("SPRING_APPLICATION_NAME"));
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
