package io.rollcall.tck.engines;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/** The engines that keep files refuse nothing. */
abstract class FileEngineSuite extends EngineSuite {
  @Override
  Set<Feature> refuses() {
    return Set.of();
  }

  @Override
  long footprint() throws IOException {
    Path tables = cluster.data().resolve("tables");
    if (Files.notExists(tables)) {
      return 0;
    }
    try (Stream<Path> entries = Files.walk(tables)) {
      return entries.skip(1).count();
    } catch (UncheckedIOException sweptMeanwhile) {
      return footprint();
    }
  }
}
