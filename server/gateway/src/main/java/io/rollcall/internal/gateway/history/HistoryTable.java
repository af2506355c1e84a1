package io.rollcall.internal.gateway.history;

import io.rollcall.internal.catalog.Definition;
import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.NameScope;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.TableEntry;
import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.catalog.TableProvider;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.Job;
import io.rollcall.internal.catalog.store.Store;
import io.rollcall.internal.catalog.store.Transaction;
import io.rollcall.internal.gateway.config.HistoryOptions;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** {@code jvm.history}: a stored table in a schema whose other tables never touch the store. */
public record HistoryTable(Store store) implements TableProvider {
  private static final TableName NAME = TableName.own("jvm", "history");
  private static final Instant FAR_FUTURE = Instant.parse("9999-01-01T00:00:00Z");
  private static final String REMARK = "Each JVM's vital signs over time, also after it has gone";

  /** Those after {@code snapshot_at}. */
  static final List<Column> COLUMNS =
      List.of(
          new Column("node_id", DataType.VARCHAR, "The node's id"),
          new Column("node_service", DataType.VARCHAR, "The service that it is a copy of"),
          new Column(
              "cpu_percent",
              DataType.DOUBLE,
              "The CPU used since its previous row; 100 is one core"),
          new Column("heap_used_bytes", DataType.BIGINT, "The heap in use, garbage included"),
          new Column(
              "gc_pause_ms",
              DataType.DOUBLE,
              "How long collections paused it since its previous row"),
          new Column("threads", DataType.INTEGER, "Its live platform threads"),
          new Column("rss_bytes", DataType.BIGINT, "Its resident memory"),
          new Column("open_files", DataType.BIGINT, "Its open file descriptors"),
          new Column(
              "pool_waiting",
              DataType.BIGINT,
              "The threads that wait for its HikariCP pools; NULL without one"));

  /** Makes the table if need be, and has it follow the configuration. */
  static void configure(Transaction store, HistoryOptions options, Instant now) {
    if (store.findSchema(NAME.schema()).isEmpty()) {
      store.addSchema(NAME.schema());
    }
    TableDescriptor table = store.find(NAME).flatMap(entry -> store.table(entry.id())).orElse(null);
    if (table == null) {
      store.find(NAME).ifPresent(damaged -> store.remove(damaged.id()));
      List<Column> columns =
          Stream.concat(Stream.of(Timeline.SNAPSHOT_AT), COLUMNS.stream()).toList();
      table = new TableDescriptor(Store.newId(), NAME, "", REMARK, columns, Map.of(), 0);
      store.add(table);
    }
    Timeline earlier = table.storage().timeline();
    List<Gap> gaps = new ArrayList<>(earlier == null ? List.of() : earlier.gaps());
    if (options.enabled()) {
      gaps.replaceAll(
          gap ->
              gap.cause() == Gap.Cause.OFF
                  ? new Gap(Gap.Cause.NO_RUN, "", new TimeSpan(gap.span().first(), now))
                  : gap);
    } else if (gaps.stream().noneMatch(gap -> gap.cause() == Gap.Cause.OFF)) {
      Instant since = store.jobs().find(table.id()).map(Job::lastRunAt).orElse(Job.NEVER);
      Instant first = since.equals(Job.NEVER) ? now : since.plusMillis(1);
      gaps.add(new Gap(Gap.Cause.OFF, "", new TimeSpan(first, FAR_FUTURE)));
    }
    store.put(table.withTimeline(new Timeline(null, options.keep(), 0, gaps)));
    Job fresh = Job.of(table.id(), Job.Kind.HISTORY, options.every(), now);
    Instant next = fresh.slotAfter(now);
    Job job = store.jobs().find(table.id()).orElse(fresh.withDueAt(next));
    boolean waitsTooLong = job.dueAt().isAfter(next) && !job.every().equals(options.every());
    store
        .jobs()
        .put(
            job.withEvery(options.enabled() ? options.every() : Duration.ZERO)
                .withDueAt(waitsTooLong || job.lastRunAt().equals(Job.NEVER) ? next : job.dueAt()));
  }

  @Override
  public CompletableFuture<List<String>> schemas() {
    return CompletableFuture.completedFuture(List.of(NAME.schema()));
  }

  @Override
  public CompletableFuture<List<TableEntry>> names(NameScope scope) {
    return CompletableFuture.completedFuture(List.of(new TableEntry(NAME, false, REMARK)));
  }

  @Override
  public CompletableFuture<List<Definition>> describe(Set<TableName> names) {
    return names.contains(NAME)
        ? store.describe(Set.of(NAME))
        : CompletableFuture.completedFuture(List.of());
  }
}
