package io.rollcall.internal.catalog.store;

import com.google.protobuf.InvalidProtocolBufferException;
import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.store.format.StoredAlert;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The part of a transaction that concerns alerts. Each has a {@link Job} of the same id. */
public final class StoredAlerts {
  private final Transaction store;

  StoredAlerts(Transaction store) {
    this.store = store;
  }

  public List<Alert> all() {
    return where("1 = 1 ORDER BY name_key", List.of());
  }

  public Optional<Alert> find(String name) {
    return where("name_key = ?", List.of(Names.fold(name))).stream().findFirst();
  }

  public Optional<Alert> findById(String id) {
    return where("id = ?", List.of(id)).stream().findFirst();
  }

  /** Adds it, or changes the one of its id. Its job's memo stays. */
  public void put(Alert alert, Instant dueAt) {
    store.update("DELETE FROM rollcall_alerts WHERE id = ?", alert.id());
    store.update(
        "INSERT INTO rollcall_alerts (id, name_key, name, definition) VALUES (?, ?, ?, ?)",
        alert.id(),
        Transaction.keyOfNew(alert.name()),
        alert.name(),
        encode(alert));
    store.jobs().put(Job.of(alert.id(), Job.Kind.ALERT, alert.every(), dueAt));
  }

  public void remove(String id) {
    store.update("DELETE FROM rollcall_alerts WHERE id = ?", id);
    store.jobs().remove(id);
  }

  private List<Alert> where(String condition, List<String> values) {
    return store.query(
        "SELECT id, name, definition FROM rollcall_alerts WHERE " + condition,
        values,
        row -> decode(row.getString(1), row.getString(2), row.getBytes(3)));
  }

  private static byte[] encode(Alert alert) {
    StoredAlert.Builder stored =
        StoredAlert.newBuilder()
            .setEvery(alert.every().toMillis())
            .setHold(alert.hold().toMillis())
            .setCondition(Timelines.encode(alert.condition()));
    Alert.Capture capture = alert.capture();
    if (capture != null) {
      stored
          .setCapture(Timelines.encode(capture.query()))
          .setIntoSchema(capture.into().schema())
          .setIntoTable(capture.into().table())
          .setKeep(capture.keep() == null ? 0 : capture.keep().toMillis());
    }
    return (alert.target() == null ? stored : stored.setTarget(alert.target()))
        .build()
        .toByteArray();
  }

  private static Alert decode(String id, String name, byte[] definition) {
    try {
      StoredAlert stored = StoredAlert.parseFrom(definition);
      return new Alert(
          id,
          name,
          Duration.ofMillis(stored.getEvery()),
          Duration.ofMillis(stored.getHold()),
          Timelines.decode(stored.getCondition()),
          stored.hasCapture()
              ? new Alert.Capture(
                  Timelines.decode(stored.getCapture()),
                  TableName.own(stored.getIntoSchema(), stored.getIntoTable()),
                  stored.getKeep() == 0 ? null : Duration.ofMillis(stored.getKeep()))
              : null,
          stored.hasTarget() ? stored.getTarget() : null);
    } catch (InvalidProtocolBufferException e) {
      throw ErrorCode.STORE_FAILURE
          .error("The stored definition of alert %s is damaged.", name)
          .causedBy(e);
    }
  }
}
