package io.rollcall.tck.node;

import io.rollcall.node.Node;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;

/** Our own node, with the tables that the node suite asks for. */
final class SuiteNode {
  private SuiteNode() {}

  record Sample(Boolean b, Long n, Double x, BigDecimal d, String s, Instant t) {}

  record Numbered(long n) {}

  public static void main(String[] args) throws IOException {
    List<Sample> samples =
        List.of(
            new Sample(
                true,
                Long.MAX_VALUE,
                1.5,
                new BigDecimal("12345678901234567890.5"),
                "é😀",
                Instant.ofEpochMilli(1)),
            new Sample(
                false,
                Long.MIN_VALUE,
                Double.NaN,
                new BigDecimal("-0.000000001"),
                "",
                Instant.ofEpochMilli(-1)),
            new Sample(null, null, null, null, null, null));
    try (Node node =
        Node.builder()
            .server(System.getenv("ROLLCALL_SERVER"))
            .id(System.getenv("ROLLCALL_ID"))
            .start()) {
      node.publish("samples", Sample.class, () -> samples);
      node.publish(
          "numbers",
          Numbered.class,
          () -> LongStream.range(0, 10_000).mapToObj(Numbered::new)::iterator);
      node.publish(
          "endless",
          Numbered.class,
          () -> LongStream.iterate(0, n -> n + 1).mapToObj(Numbered::new)::iterator);
      System.in.read();
    }
  }
}
