package io.rollcall.tck.cluster;

import io.rollcall.tck.engines.MixedWrites;
import io.rollcall.tck.harness.ServerProcess;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(600)
@Tag("long")
class SharedWritesIT {
  @Test
  void everyRowThatEitherServerAcknowledgedIsThereOnce() throws Exception {
    try (Pair pair = new Pair()) {
      pair.awaitUp(2);
      List<String> urls = Stream.of(pair.servers).map(ServerProcess::url).toList();
      for (String engine : List.of("parquet", "csv", "memory")) {
        new MixedWrites("mixed_" + engine, engine).check(urls, 100);
      }
    }
  }
}
