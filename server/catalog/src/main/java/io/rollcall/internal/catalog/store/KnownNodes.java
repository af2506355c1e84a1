package io.rollcall.internal.catalog.store;

import java.util.List;

/** The part of a transaction that concerns the nodes which servers await. */
public final class KnownNodes {
  private final Transaction store;

  /**
   * A node that is taken to be alive.
   *
   * @param witness the incarnation of a server on which it is up; empty if none says so
   * @param revision changes whenever its hello does
   */
  public record Entry(String id, String incarnation, String witness, String revision) {}

  KnownNodes(Transaction store) {
    this.store = store;
  }

  public List<Entry> all() {
    return store.query(
        "SELECT id, incarnation, witness, revision FROM rollcall_nodes",
        List.of(),
        row -> new Entry(row.getString(1), row.getString(2), row.getString(3), row.getString(4)));
  }

  /** The NodeHello of the node protocol, with the node's tables. */
  public byte[] hello(Entry node) {
    return store
        .query(
            "SELECT hello FROM rollcall_nodes WHERE id = ?",
            List.of(node.id()),
            row -> row.getBytes(1))
        .get(0);
  }

  public void put(Entry node, byte[] hello) {
    remove(node.id());
    store.update(
        "INSERT INTO rollcall_nodes (id, incarnation, witness, revision, hello) VALUES (?, ?, ?, ?, ?)",
        node.id(),
        node.incarnation(),
        node.witness(),
        node.revision(),
        hello);
  }

  public void clearWitness(String id) {
    store.update("UPDATE rollcall_nodes SET witness = '' WHERE id = ?", id);
  }

  public void remove(String id) {
    store.update("DELETE FROM rollcall_nodes WHERE id = ?", id);
  }
}
