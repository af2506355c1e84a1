package io.rollcall.tck.sql;

import io.rollcall.node.Node;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** A node with a few sales, for the jar of an earlier release. Argument: the server's address. */
public final class OlderSales {
  static final int ROWS = 500;

  public record Sale(int id, Integer shop, String item, Integer amount, String tags) {}

  private OlderSales() {}

  public static void main(String[] arguments) throws IOException {
    List<Sale> sales =
        IntStream.range(100_000, 100_000 + ROWS)
            .mapToObj(
                id ->
                    new Sale(
                        id,
                        id % 97 == 0 ? null : id % 50,
                        "i" + id % 8,
                        id % 89 == 0 ? null : id * 31 % 2100,
                        "t1,u" + id % 4))
            .toList();
    try (Node node = Node.builder().server(arguments[0]).id("older").start()) {
      node.publish("sales", Sale.class, () -> sales);
      System.in.readAllBytes();
    }
  }
}
