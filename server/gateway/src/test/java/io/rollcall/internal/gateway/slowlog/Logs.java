package io.rollcall.internal.gateway.slowlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.protocol.Batch;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableScan;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Writes and reads the logs of the tests. */
final class Logs {
  static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

  static final String BANNER =
      """
      /usr/sbin/mysqld, Version: 8.4.3 (MySQL Community Server - GPL). started with:
      Tcp port: 3306  Unix socket: /run/mysqld/mysqld.sock
      Time                 Id Command    Argument
      """;

  private Logs() {}

  /** Each row is text, with | between its values. */
  record Read(List<String> rows, List<String> warnings) {}

  /**
   * Five lines as MySQL writes them, for a statement that ended so many seconds after the start.
   */
  static String entry(int second, String sql) {
    return """
        # Time: %s
        # User@Host: shop[shop] @  [10.0.0.7]  Id:    12
        # Query_time: 0.500000  Lock_time: 0.000100 Rows_sent: 1  Rows_examined: 9
        SET timestamp=%d;
        %s;
        """
        .formatted(START.plusSeconds(second), START.getEpochSecond() + second, sql);
  }

  /** One entry for each second, which reads the table of that number. */
  static String entries(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> entry(i, "SELECT * FROM t" + i))
        .collect(Collectors.joining());
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static SlowLogs open(Path log) {
    return new SlowLogs(List.of(log), new LogOptions(false, ZoneOffset.ofHours(2)));
  }

  static Read read(Path log, String... columns) {
    return read(open(log), 0, context(), columns);
  }

  static Read read(SlowLogs logs, int table, ScanContext context, String... columns) {
    NodeTable read = logs.tables().get(table);
    List<String> names = read.spec().columns().stream().map(Column::name).toList();
    int[] positions =
        (columns.length == 0 ? names : List.of(columns))
            .stream().mapToInt(names::indexOf).toArray();
    List<String> rows = new ArrayList<>();
    try (TableScan scan = read.scan(positions, context)) {
      for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
        for (int i = 0; i < batch.count(); i++) {
          rows.add(batch.values(i).stream().map(String::valueOf).collect(Collectors.joining("|")));
        }
      }
    }
    return new Read(rows, context.takeWarnings());
  }

  static ScanContext context() {
    return new ScanContext(new MemoryBudget(64 << 20, "raise it"));
  }
}
