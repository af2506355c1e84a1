package io.rollcall.tck.bench;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The products that are measured only when asked for. DuckDB always is. */
enum Peer {
  AVATICA,
  CALCITE,
  IGNITE,
  POSTGRESQL;

  static List<Peer> parse(String list) {
    if (list.equals("all")) {
      return List.of(values());
    }
    return Stream.of(list.split(",", -1)).map(Peer::named).toList();
  }

  static String names(Collection<Peer> peers) {
    return peers.stream().map(Peer::word).collect(Collectors.joining(","));
  }

  private static Peer named(String word) {
    for (Peer peer : values()) {
      if (peer.word().equals(word)) {
        return peer;
      }
    }
    throw new IllegalArgumentException(
        "There is no peer '" + word + "'; the peers are " + names(List.of(values())) + ".");
  }

  private String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
