package io.rollcall.internal.catalog.store;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import com.google.protobuf.Parser;
import io.rollcall.internal.protocol.ErrorCode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The part of a transaction that concerns jobs. */
public final class Jobs {
  private static final String SELECT =
      "SELECT id, kind, every_ms, paused, due_at, runner, last_run_at, failure FROM rollcall_jobs";
  private static final int MAX_FAILURE = 2000;

  private final Transaction store;

  Jobs(Transaction store) {
    this.store = store;
  }

  public List<Job> all() {
    return store.query(SELECT, List.of(), Jobs::read);
  }

  public Optional<Job> find(String id) {
    return store.query(SELECT + " WHERE id = ?", List.of(id), Jobs::read).stream().findFirst();
  }

  public boolean isPaused(String id) {
    return find(id).filter(Job::paused).isPresent();
  }

  /** Adds or changes it. Its memo stays. */
  public void put(Job job) {
    String failure = job.failure().replace('\0', ' ');
    store.update(
        """
        INSERT INTO rollcall_jobs (id, kind, every_ms, paused, due_at, runner, last_run_at, failure)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET kind = excluded.kind, every_ms = excluded.every_ms, paused = excluded.paused,
          due_at = excluded.due_at, runner = excluded.runner, last_run_at = excluded.last_run_at,
          failure = excluded.failure""",
        job.id(),
        job.kind().name(),
        job.every().toMillis(),
        job.paused() ? 1 : 0,
        job.dueAt().toEpochMilli(),
        job.runner(),
        job.lastRunAt().toEpochMilli(),
        failure.substring(0, Math.min(failure.length(), MAX_FAILURE)));
  }

  /** A message of memo.proto; the default one if the job has noted none. */
  public <T> T memo(String id, Parser<T> parser) {
    List<byte[]> found =
        store.query(
            "SELECT memo FROM rollcall_jobs WHERE id = ?", List.of(id), row -> row.getBytes(1));
    try {
      return parser.parseFrom(found.isEmpty() ? new byte[0] : found.get(0));
    } catch (InvalidProtocolBufferException e) {
      throw ErrorCode.STORE_FAILURE
          .error("Its stored state is damaged; drop it and create it again.")
          .causedBy(e);
    }
  }

  public void note(String id, MessageLite memo) {
    store.update("UPDATE rollcall_jobs SET memo = ? WHERE id = ?", memo.toByteArray(), id);
  }

  void remove(String id) {
    store.update("DELETE FROM rollcall_jobs WHERE id = ?", id);
  }

  private static Job read(ResultSet row) throws SQLException {
    return new Job(
        row.getString(1),
        Job.Kind.valueOf(row.getString(2)),
        Duration.ofMillis(row.getLong(3)),
        row.getInt(4) != 0,
        Instant.ofEpochMilli(row.getLong(5)),
        row.getString(6),
        Instant.ofEpochMilli(row.getLong(7)),
        row.getString(8));
  }
}
