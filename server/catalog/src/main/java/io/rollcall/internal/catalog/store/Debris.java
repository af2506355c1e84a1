package io.rollcall.internal.catalog.store;

import io.rollcall.internal.catalog.TableDescriptor;
import java.util.List;

/**
 * Parts that no version lists, which the store remembers until they are published or gone.
 *
 * @param id for a write, its id
 * @param server the incarnation of the server that is staging it; otherwise empty
 * @param table has the parts to remove or, for a write, those that it is to replace
 */
public record Debris(String id, Stage stage, String server, TableDescriptor table) {
  /** The store keeps these by name. */
  public enum Stage {
    /** A write that may yet be published. */
    STAGED,
    /** A write whose server was taken for dead, and that can no longer be published. */
    ABANDONED,
    /** The parts of a version that another has replaced. */
    RETIRED,
    /** What a table has left behind. */
    DROPPED
  }

  public static String newId() {
    return Store.newId().replace("-", "");
  }

  public static Debris retired(TableDescriptor version) {
    return new Debris(newId(), Stage.RETIRED, "", version);
  }

  /** An external table's files stay. */
  public static Debris dropped(TableDescriptor table) {
    boolean external = table.storage().location() != null;
    return new Debris(newId(), Stage.DROPPED, "", external ? table.withParts(List.of()) : table);
  }

  /** Whether it was never part of a version, so that no statement can be reading it. */
  public boolean isUnpublished() {
    return stage == Stage.STAGED || stage == Stage.ABANDONED;
  }
}
