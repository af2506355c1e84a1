package io.rollcall.tck.node;

import io.rollcall.node.Node;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/** A node with small budgets: {@code BudgetHost HOST:PORT}. */
final class BudgetHost {
  record Number(long n) {}

  private BudgetHost() {}

  public static void main(String[] args) throws IOException {
    Node node =
        Node.builder()
            .server(args[0])
            .id("small")
            .workers(1)
            .maxFragments(2)
            .deadline(Duration.ofSeconds(2))
            .start();
    node.publish(
        "endless",
        Number.class,
        () ->
            () ->
                LongStream.iterate(0, n -> n + 0x9E3779B97F4A7C15L)
                    .mapToObj(Number::new)
                    .iterator());
    node.publish(
        "blocked",
        Number.class,
        () -> {
          System.out.println("blocking");
          return new CompletableFuture<List<Number>>().join();
        });
    node.publish("few", Number.class, () -> List.of(new Number(1), new Number(2)));
    System.in.read();
  }
}
