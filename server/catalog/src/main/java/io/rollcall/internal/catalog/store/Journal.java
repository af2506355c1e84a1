package io.rollcall.internal.catalog.store;

import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableName;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The part of a transaction that concerns debris, and the servers that may be using it. */
public final class Journal {
  private final Transaction store;

  Journal(Transaction store) {
    this.store = store;
  }

  public Debris add(Debris debris) {
    TableDescriptor table = debris.table();
    store.update(
        "INSERT INTO rollcall_debris (id, kind, server, table_id, schema_name, table_name, definition) VALUES (?, ?, ?, ?, ?, ?, ?)",
        debris.id(),
        debris.stage().name(),
        debris.server(),
        table.id(),
        table.name().schema(),
        table.name().table(),
        Definitions.encode(table));
    return debris;
  }

  /** Leaves out what cannot be decoded, since nothing could be done about it. */
  public List<Debris> debris() {
    return store.query(
        "SELECT id, kind, server, table_id, schema_name, table_name, definition FROM rollcall_debris",
        List.of(),
        row -> {
          StoredEntry entry =
              new StoredEntry(
                  row.getString(4), TableName.own(row.getString(5), row.getString(6)), false, "");
          return Definitions.decode(entry, row.getBytes(7)) instanceof TableDescriptor table
              ? new Debris(
                  row.getString(1), Debris.Stage.valueOf(row.getString(2)), row.getString(3), table)
              : null;
        });
  }

  /** How many of the writes in progress mean to replace any of these parts. */
  public long claimsOn(List<Part> parts) {
    Set<String> names = parts.stream().map(Part::name).collect(Collectors.toSet());
    return debris().stream()
        .filter(write -> write.stage() == Debris.Stage.STAGED)
        .filter(
            write ->
                write.table().storage().parts().stream().map(Part::name).anyMatch(names::contains))
        .count();
  }

  /** Takes a write off the journal to publish it. False if it has been abandoned. */
  public boolean claim(String writeId) {
    return store.update("DELETE FROM rollcall_debris WHERE id = ? AND kind = 'STAGED'", writeId)
        == 1;
  }

  /** Abandons the writes of every server but this one and those that are listed. */
  public void abandonOrphans(String ownIncarnation) {
    store.update(
        "UPDATE rollcall_debris SET kind = 'ABANDONED' WHERE kind = 'STAGED' AND server <> ? AND server NOT IN (SELECT incarnation FROM rollcall_servers)",
        ownIncarnation);
  }

  public void remove(String id) {
    store.update("DELETE FROM rollcall_debris WHERE id = ?", id);
  }

  public List<ServerEntry> servers() {
    return store.query(
        "SELECT incarnation, id, address, beat, cleared FROM rollcall_servers",
        List.of(),
        row ->
            new ServerEntry(
                row.getString(1),
                row.getString(2),
                row.getString(3),
                row.getLong(4),
                Pattern.compile(" ").splitAsStream(row.getString(5)).collect(Collectors.toSet())));
  }

  public void put(ServerEntry server) {
    removeServer(server.incarnation());
    store.update(
        "INSERT INTO rollcall_servers (incarnation, id, address, beat, cleared) VALUES (?, ?, ?, ?, ?)",
        server.incarnation(),
        server.id(),
        server.address(),
        server.beat(),
        String.join(" ", server.cleared()));
  }

  public void removeServer(String incarnation) {
    store.update("DELETE FROM rollcall_servers WHERE incarnation = ?", incarnation);
  }
}
