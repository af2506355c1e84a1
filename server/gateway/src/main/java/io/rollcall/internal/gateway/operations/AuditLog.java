package io.rollcall.internal.gateway.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.gateway.cluster.RunningStatement;
import io.rollcall.internal.gateway.cluster.StatementObserver;
import io.rollcall.internal.protocol.ErrorCode;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who ran what, as JSON lines: one before a statement does anything, and one when it has ended. */
public final class AuditLog implements StatementObserver {
  private static final Logger LOG = LoggerFactory.getLogger(AuditLog.class);
  private final Path file;
  private final OutputStream out;

  private AuditLog(Path file, OutputStream out) {
    this.file = file;
    this.out = out;
  }

  /** A new file is readable by its owner alone, since statements hold data. */
  public static AuditLog open(Path file) throws IOException {
    try {
      if (Files.notExists(file)
          && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      }
      // Unlike a channel, this stream survives an interrupted thread.
      return new AuditLog(file, new FileOutputStream(file.toFile(), true));
    } catch (IOException e) {
      throw new IOException(
          "The audit log " + file + " cannot be opened; its folder must exist and be writable.", e);
    }
  }

  /** A statement that cannot be logged does not run. */
  @Override
  public RunningStatement began(Execution execution, String db, String sql) {
    try {
      append(entry("begin", execution).put("schema", db).put("sql", sql));
    } catch (IOException e) {
      throw ErrorCode.STORAGE_FAILURE.error(
          "The statement was not run, because the audit log cannot be written: %s.",
          e.getMessage());
    }
    return (rows, failure) -> {
      try {
        append(
            entry("end", execution)
                .put("rows", rows)
                .put(
                    "duration_ms",
                    Duration.between(execution.startedAt(), Instant.now()).toMillis())
                .put("sqlstate", failure == null ? "00000" : failure.code().sqlState()));
      } catch (IOException e) {
        LOG.error(
            "statement={} could not be ended in {}: {}", execution.id(), file, e.getMessage());
      }
    };
  }

  private static ObjectNode entry(String event, Execution execution) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("time", Instant.now().toString())
        .put("event", event)
        .put("statement", execution.id())
        .put("user", execution.rights().user());
  }

  private synchronized void append(ObjectNode entry) throws IOException {
    out.write((entry + "\n").getBytes(UTF_8));
  }
}
