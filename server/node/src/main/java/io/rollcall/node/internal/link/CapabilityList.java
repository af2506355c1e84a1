package io.rollcall.node.internal.link;

import io.rollcall.internal.executor.Capabilities;
import io.rollcall.internal.protocol.wire.Capability;
import io.rollcall.internal.protocol.wire.NodeHello;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What the node can run, as the build wrote it into the jar. Asking the executor loads every
 * function, which a host should not pay for until a statement needs one.
 */
public final class CapabilityList {
  private static final String FILE = "capabilities.bin";

  private CapabilityList() {}

  /** Run by the build. Argument: the folder of this class. */
  public static void main(String[] arguments) throws IOException {
    Files.write(
        Path.of(arguments[0], FILE),
        NodeHello.newBuilder().addAllCapabilities(Capabilities.all()).build().toByteArray());
  }

  static List<Capability> read() {
    try (InputStream in = CapabilityList.class.getResourceAsStream(FILE)) {
      // An IDE's build has no such file.
      return in == null ? Capabilities.all() : NodeHello.parseFrom(in).getCapabilitiesList();
    } catch (IOException unreadable) {
      return Capabilities.all();
    }
  }
}
