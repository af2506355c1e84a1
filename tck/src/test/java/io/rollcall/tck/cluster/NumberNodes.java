package io.rollcall.tck.cluster;

import io.rollcall.node.Node;
import io.rollcall.tck.harness.ChildJvm;
import io.rollcall.tck.harness.ServerProcess;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * {@code NumberNodes HOST:PORT ID...}: a node for each id, whose table holds the numbers below
 * 1,000.
 */
final class NumberNodes {
  static final String COUNT_AND_SUM = "1000|499500";

  record Item(long n) {}

  private NumberNodes() {}

  static ChildJvm start(String server, List<String> ids) throws URISyntaxException {
    String classes =
        Path.of(NumberNodes.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    return ChildJvm.start(
        NumberNodes.class,
        List.of(
            "-cp",
            ServerProcess.home().resolve("rollcall-node.jar") + File.pathSeparator + classes,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC"),
        Stream.concat(Stream.of(server), ids.stream()).toArray(String[]::new));
  }

  public static void main(String[] args) throws IOException {
    List<Item> items = LongStream.range(0, 1000).mapToObj(Item::new).toList();
    for (int i = 1; i < args.length; i++) {
      Node.builder()
          .server(args[0])
          .id(args[i])
          .service("numbers")
          .start()
          .publish("numbers", Item.class, () -> items);
    }
    System.in.read();
  }
}
