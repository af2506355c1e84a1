package io.rollcall.node;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.Names;
import io.rollcall.node.internal.NodeRuntime;
import io.rollcall.node.internal.config.NodeConfig;
import io.rollcall.node.internal.config.Notices;
import io.rollcall.node.internal.table.ClassFields;
import io.rollcall.node.internal.table.Field;
import io.rollcall.node.internal.table.LogTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.TableLayout;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;

/**
 * This process as Rollcall's servers see it: a set of tables. Thread-safe.
 *
 * <p>Tables appear in the schema {@code app}. Publishing under a name that is in use replaces that
 * table. A class or column that cannot be published is refused with an {@link
 * IllegalArgumentException} that names it.
 */
public final class Node implements AutoCloseable {
  private static final String SCHEMA = "app";

  private final NodeRuntime runtime;

  private Node(NodeRuntime runtime) {
    this.runtime = runtime;
  }

  public static Builder builder() {
    return new Builder();
  }

  /**
   * Offers objects as a table, with a column for each record component or bean getter.
   *
   * @param rows called and iterated on one of the node's threads whenever a statement reads the
   *     table, so what it gives must be safe to iterate while the application changes it
   */
  public <T> void publish(
      String name, Class<T> type, Supplier<? extends Iterable<? extends T>> rows) {
    publish(name, ClassFields.of(type), rows);
  }

  /** Like {@link #publish(String, Class, Supplier)}, with the columns listed as lambdas. */
  public <T> void publish(
      String name, Columns<T> columns, Supplier<? extends Iterable<? extends T>> rows) {
    publish(name, columns.fields(), rows);
  }

  private void publish(String name, List<Field> fields, Supplier<? extends Iterable<?>> rows) {
    requireNonNull(rows, "rows");
    runtime.tables().put(new ObjectTable(new TableLayout(SCHEMA, name, "", fields), rows));
  }

  /** Offers a table of the newest {@code capacity} rows that are appended to the returned log. */
  public <T> EventLog<T> eventLog(String name, Class<T> type, int capacity) {
    return eventLog(name, ClassFields.of(type), capacity);
  }

  /** Like {@link #eventLog(String, Class, int)}, with the columns listed as lambdas. */
  public <T> EventLog<T> eventLog(String name, Columns<T> columns, int capacity) {
    return eventLog(name, columns.fields(), capacity);
  }

  private <T> EventLog<T> eventLog(String name, List<Field> fields, int capacity) {
    LogTable table = new LogTable(new TableLayout(SCHEMA, name, "", fields), capacity);
    runtime.tables().put(table);
    return new EventLog<>(table);
  }

  /** Stops offering a table or event log, if there is one of that name. Running scans go on. */
  public void withdraw(String name) {
    runtime.tables().remove(Names.liveTableId(SCHEMA, name));
  }

  /**
   * Returns a data source to use in place of the given one. Its running statements appear in {@code
   * cluster.processlist} and its slow ones in {@code cluster.slow_query}, without their values.
   *
   * @param name what the column {@code db} shows
   */
  public DataSource observe(String name, DataSource dataSource) {
    requireNonNull(name, "name");
    requireNonNull(dataSource, "dataSource");
    return runtime.observe(name, dataSource);
  }

  /** Says goodbye to the servers and ends the node's threads. An orderly JVM exit does so too. */
  @Override
  public void close() {
    runtime.close();
  }

  /** A node's settings. A value that cannot be is refused with {@link IllegalArgumentException}. */
  public static final class Builder {
    private final NodeConfig.Builder config = new NodeConfig.Builder();

    private Builder() {}

    /** Adds a server to join, as {@code HOST:PORT}, or several with {@code ;} between them. */
    public Builder server(String address) {
      config.server(address);
      return this;
    }

    /** What {@code node_id} shows. By default, the host's name and the process id. */
    public Builder id(String id) {
      config.id(id);
      return this;
    }

    /**
     * What {@code node_service} shows. By default {@code OTEL_SERVICE_NAME}, else {@code
     * SPRING_APPLICATION_NAME}, else the main class.
     */
    public Builder service(String service) {
      config.service(service);
      return this;
    }

    /** The token that servers with {@code [[node_tokens]]} ask for. */
    public Builder token(String token) {
      config.token(token);
      return this;
    }

    /**
     * Whether to reach servers over TLS. A server's certificate must be for the name given to
     * {@link #server}, and from an authority that the JVM trusts. By default off.
     */
    public Builder tls(boolean on) {
      config.tls(on);
      return this;
    }

    /** Turns TLS on, and trusts the certificates of this PEM file in place of the JVM's. */
    public Builder tlsCa(Path file) {
      config.tlsCa(file);
      return this;
    }

    /** Adds a label, such as a version or a zone, which {@code cluster.nodes} shows. */
    public Builder label(String name, String value) {
      config.label(name, value);
      return this;
    }

    /** How long an observed statement takes before it counts as slow. By default 300 ms. */
    public Builder slowThreshold(Duration threshold) {
      config.slowThreshold(threshold);
      return this;
    }

    /**
     * Whether observed statements are shown with their literals and comments. By default each
     * literal becomes {@code ?}. Bound values are never recorded.
     */
    public Builder keepLiterals(boolean keep) {
      config.keepLiterals(keep);
      return this;
    }

    /** Whether {@code KILL} may cancel observed statements. By default it may not. */
    public Builder allowKill(boolean allow) {
      config.allowKill(allow);
      return this;
    }

    /**
     * The heap that all running statements together may use here. By default the lesser of 64 MB
     * and a tenth of the heap.
     */
    public Builder memoryBudget(long bytes) {
      config.memoryBudget(bytes);
      return this;
    }

    /**
     * Adds filter rules, such as {@code "*.*", "!jvm.properties"}. Once there are rules, the node
     * offers only the tables that they admit; by default it offers all.
     */
    public Builder rules(String... rules) {
      config.rules(rules);
      return this;
    }

    /** Names variables, properties and arguments whose values statements may see. */
    public Builder show(String... names) {
      for (String name : names) {
        config.show(name);
      }
      return this;
    }

    /**
     * The share of the time for which statements may stop this JVM, as reading threads does. By
     * default 5.
     */
    public Builder maxPausePercent(int percent) {
      config.maxPausePercent(percent);
      return this;
    }

    /** How many threads run statements. By default half of the processors, from 2 to 4. */
    public Builder workers(int count) {
      config.workers(count);
      return this;
    }

    /** How many statements' fragments may be running or waiting here. By default 128. */
    public Builder maxFragments(int count) {
      config.maxFragments(count);
      return this;
    }

    /**
     * How long one statement may occupy a worker, without time spent waiting. By default 5 minutes.
     */
    public Builder deadline(Duration limit) {
      config.deadline(limit);
      return this;
    }

    /** Returns at once. The node joins its servers in the background, whenever they are there. */
    public Node start() {
      return new Node(NodeRuntime.start(config.build(), Notices.UNLESS_PASSING));
    }
  }
}
