package io.rollcall.internal.gateway;

import com.google.common.util.concurrent.Uninterruptibles;
import io.rollcall.internal.catalog.store.ServerEntry;
import io.rollcall.internal.catalog.write.Janitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Checks that the servers of one store have one data folder, where each leaves a mark. Otherwise
 * each would put into a table files that no other can read.
 */
final class SharedFolder {
  private static final Duration THREE_BEATS = Duration.ofSeconds(3);
  private static final Duration KEPT = Duration.ofHours(1);

  private final Path data;
  private final Path marks;
  private final Janitor janitor;

  /** Leaves this server's mark. The store must not list the server yet. */
  SharedFolder(Path data, Janitor janitor) throws IOException {
    this.data = data;
    this.janitor = janitor;
    marks = Files.createDirectories(data.resolve("servers"));
    Files.createFile(marks.resolve(janitor.incarnation()));
  }

  /** A server that has died may stay listed, so only one that still beats is in the way. */
  void check() throws IOException {
    List<ServerEntry> strangers =
        janitor.otherServers().stream()
            .filter(server -> Files.notExists(marks.resolve(server.incarnation())))
            .toList();
    if (!strangers.isEmpty()) {
      Uninterruptibles.sleepUninterruptibly(THREE_BEATS);
    }
    for (ServerEntry now : janitor.otherServers()) {
      if (strangers.stream()
          .anyMatch(
              was -> was.incarnation().equals(now.incarnation()) && was.beat() != now.beat())) {
        throw new IOException(
            "Server %s uses the same store, but another data folder than %s; give them one with --data."
                .formatted(now.id(), data));
      }
    }
    removeOldMarks();
  }

  private void removeOldMarks() throws IOException {
    List<String> listed = janitor.otherServers().stream().map(ServerEntry::incarnation).toList();
    long limit = Instant.now().minus(KEPT).toEpochMilli();
    try (Stream<Path> all = Files.list(marks)) {
      for (Path mark : all.toList()) {
        String incarnation = mark.getFileName().toString();
        if (!listed.contains(incarnation)
            && !incarnation.equals(janitor.incarnation())
            && mark.toFile().lastModified() < limit) {
          Files.deleteIfExists(mark);
        }
      }
    }
  }
}
