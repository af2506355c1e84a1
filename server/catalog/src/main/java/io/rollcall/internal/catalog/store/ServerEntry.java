package io.rollcall.internal.catalog.store;

import java.util.Set;

/**
 * A server that shares the store, as it last described itself.
 *
 * @param beat grows for as long as the server lives
 * @param cleared the ids of the debris that none of its statements can still read
 */
public record ServerEntry(
    String incarnation, String id, String address, long beat, Set<String> cleared) {
  public ServerEntry {
    cleared = Set.copyOf(cleared);
  }
}
