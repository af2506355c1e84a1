package io.rollcall.internal.catalog.write;

import io.rollcall.internal.catalog.store.Journal;
import io.rollcall.internal.catalog.store.ServerEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The other servers on a shared store. One counts as dead when its beat has stood still through
 * many of ours, so no clocks are compared, and a store that is down kills nobody.
 */
final class Peers {
  private static final int BEATS_UNTIL_DEAD = 30;

  private final String incarnation;
  private final String id;
  private final String address;
  private final Map<String, Sighting> sightings = new HashMap<>();
  private long beat;

  /** A peer's beat, and ours when we first saw it. */
  private record Sighting(long theirs, long ours) {}

  Peers(String incarnation, String id, String address) {
    this.incarnation = incarnation;
    this.id = id;
    this.address = address;
  }

  /** Says that this server lives, strikes off the dead, and gives the others. */
  List<ServerEntry> beat(Journal journal, Set<String> cleared) {
    journal.put(new ServerEntry(incarnation, id, address, ++beat, cleared));
    List<ServerEntry> alive = new ArrayList<>();
    for (ServerEntry server : journal.servers()) {
      Sighting last =
          sightings.merge(
              server.incarnation(),
              new Sighting(server.beat(), beat),
              (old, now) -> old.theirs == now.theirs ? old : now);
      if (beat - last.ours >= BEATS_UNTIL_DEAD) {
        journal.removeServer(server.incarnation());
      } else if (!server.incarnation().equals(incarnation)) {
        alive.add(server);
      }
    }
    sightings.keySet().retainAll(alive.stream().map(ServerEntry::incarnation).toList());
    return alive;
  }
}
