package io.rollcall.node.internal.config;

import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.node.internal.table.Text;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A node's settings, however they were given.
 *
 * @param servers unresolved, because a name may move
 * @param id null for the default, which may need a slow look-up
 * @param service null for the default
 * @param deadline how long one fragment may occupy workers
 * @param rules which of its tables the node offers; null for all, since making any filter would
 *     delay the host's main
 * @param access how it proves itself, and checks its servers
 * @param stallLimit how long a result may lie unread before its task fails
 * @param show the variables, properties and arguments whose values statements may see
 * @param maxPausePercent the share of the time for which readings may stop the host
 * @param inspect the packages whose objects and calls statements may read; none for no inspection
 */
public record NodeConfig(
    List<InetSocketAddress> servers,
    @Nullable String id,
    @Nullable String service,
    Map<String, String> labels,
    Duration slowThreshold,
    boolean keepsLiterals,
    boolean allowsKill,
    long memoryBudget,
    int workers,
    int maxFragments,
    Duration deadline,
    Duration stallLimit,
    @Nullable TableFilter rules,
    Access access,
    List<String> show,
    int maxPausePercent,
    List<String> inspect) {

  static final int DEFAULT_SLOW_MS = 300;
  static final int DEFAULT_MAX_FRAGMENTS = 128;
  static final int DEFAULT_DEADLINE_MS = 300_000;
  static final int DEFAULT_MAX_PAUSE_PERCENT = 5;

  private static final int DEFAULT_PORT = 8765;
  private static final Pattern ADDRESS =
      Pattern.compile("(?:\\[([0-9A-Fa-f:.]+(?:%[\\w.-]+)?)]|([\\w.-]+))(?::([0-9]{1,5}))?");

  /** The part of the memory budget that the logs of {@code inspect} keep for good. */
  public long logBytes() {
    return inspect.isEmpty() ? 0 : usableBudget() / 4;
  }

  /** The rest of it. */
  public long statementBytes() {
    return usableBudget() - logBytes();
  }

  private long usableBudget() {
    return Math.min(memoryBudget, Runtime.getRuntime().maxMemory() / 2);
  }

  /** The address is left unresolved. */
  public static InetSocketAddress parseAddress(String address) {
    Matcher parts = ADDRESS.matcher(address);
    if (parts.matches()) {
      int port = parts.group(3) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(3));
      if (port >= 1 && port <= 65_535) {
        return InetSocketAddress.createUnresolved(
            parts.group(1) == null ? parts.group(2) : parts.group(1), port);
      }
    }
    throw new IllegalArgumentException("A server must be HOST:PORT, not '" + address + "'.");
  }

  /** Checks each setting as it is given. */
  public static final class Builder {
    private static final long MIN_BUDGET = 1 << 20;

    private final Set<InetSocketAddress> servers = new LinkedHashSet<>();
    private final Map<String, String> labels = new HashMap<>();
    private @Nullable List<String> rules;
    private @Nullable String id;
    private @Nullable String service;
    private @Nullable String token;
    private @Nullable Boolean tls;
    private final List<Path> authorities = new ArrayList<>();
    private Duration slowThreshold = Duration.ofMillis(DEFAULT_SLOW_MS);
    private boolean keepsLiterals;
    private boolean allowsKill;
    private long memoryBudget = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 10);
    private int workers = Math.max(2, Math.min(4, Runtime.getRuntime().availableProcessors() / 2));
    private int maxFragments = DEFAULT_MAX_FRAGMENTS;
    private Duration deadline = Duration.ofMillis(DEFAULT_DEADLINE_MS);
    private Duration stallLimit = Duration.ofMinutes(2);
    private final Set<String> show = new LinkedHashSet<>();
    private int maxPausePercent = DEFAULT_MAX_PAUSE_PERCENT;
    private final Set<String> inspect = new LinkedHashSet<>();

    public Builder server(String addresses) {
      for (String address : addresses.split(";", -1)) {
        servers.add(parseAddress(address.strip()));
      }
      return this;
    }

    /** For a server's own node, which reaches that server without TLS. */
    public Builder ownServer(InetSocketAddress address) {
      servers.add(address);
      return this;
    }

    public Builder id(String id) {
      this.id = Text.checkName("A node's id", id);
      return this;
    }

    public Builder service(String service) {
      this.service = Text.checkName("A node's service", service);
      return this;
    }

    public Builder token(String text) {
      token = Access.checkToken(text);
      return this;
    }

    public Builder tls(boolean on) {
      tls = on;
      return this;
    }

    public Builder tlsCa(Path file) {
      if (!Files.isReadable(file) || Files.isDirectory(file)) {
        throw new IllegalArgumentException("There is no readable file " + file + " for tls_ca.");
      }
      authorities.add(file);
      return this;
    }

    public Builder label(String name, String value) {
      labels.put(Text.checkName("A label's name", name), Text.wellFormed(value));
      return this;
    }

    public Builder slowThreshold(Duration threshold) {
      if (threshold.isNegative()) {
        throw new IllegalArgumentException("The slow threshold must not be negative.");
      }
      slowThreshold = threshold;
      return this;
    }

    public Builder keepLiterals(boolean keep) {
      keepsLiterals = keep;
      return this;
    }

    public Builder allowKill(boolean allow) {
      allowsKill = allow;
      return this;
    }

    public Builder memoryBudget(long bytes) {
      if (bytes < MIN_BUDGET) {
        throw new IllegalArgumentException(
            "The memory budget must be at least 1 MB, not " + bytes + " bytes.");
      }
      memoryBudget = bytes;
      return this;
    }

    /** Each item may hold several rules, with ; between them. */
    public Builder rules(String... items) {
      List<String> all = rules == null ? new ArrayList<>() : new ArrayList<>(rules);
      for (String item : items) {
        all.addAll(TableFilter.split(item));
      }
      try {
        TableFilter.parse(all);
      } catch (RollcallException e) {
        throw new IllegalArgumentException(e.getMessage(), e);
      }
      rules = all;
      return this;
    }

    /** Several names have ; between them. */
    public Builder show(String names) {
      for (String name : names.split(";", -1)) {
        show.add(Text.checkName("A name to show", name.strip()));
      }
      return this;
    }

    /** Several packages have ; between them. Each includes those below it. */
    public Builder inspect(String packages) {
      for (String item : packages.split(";", -1)) {
        String name = item.strip().replaceFirst("\\.\\*{0,2}$", "");
        if (!name.matches("(?U)\\w++(\\.\\w++)*+")) {
          throw new IllegalArgumentException(
              "inspect must name packages such as com.acme, not '" + item + "'.");
        }
        if (name.matches("(java|javax|jdk|sun|com\\.sun|io\\.rollcall\\.node)(\\..*)?")) {
          throw new IllegalArgumentException(
              "inspect must name the application's own packages, not " + name + ".");
        }
        inspect.add(name);
      }
      return this;
    }

    public Builder maxPausePercent(int percent) {
      if (percent < 1 || percent > 100) {
        throw new IllegalArgumentException(
            "The share of pauses must be from 1 to 100 percent, not " + percent + ".");
      }
      maxPausePercent = percent;
      return this;
    }

    public Builder workers(int count) {
      workers = checkCount("workers", count, 64);
      return this;
    }

    public Builder maxFragments(int count) {
      maxFragments = checkCount("fragments", count, 4096);
      return this;
    }

    public Builder deadline(Duration limit) {
      if (limit.compareTo(Duration.ofMillis(1)) < 0 || limit.compareTo(Duration.ofDays(365)) > 0) {
        throw new IllegalArgumentException("The deadline must be from a millisecond to a year.");
      }
      deadline = limit;
      return this;
    }

    public Builder stallLimit(Duration limit) {
      stallLimit = limit;
      return this;
    }

    public NodeConfig build() {
      if (servers.isEmpty()) {
        throw new IllegalArgumentException("A node needs a server to join, given as HOST:PORT.");
      }
      if (Boolean.FALSE.equals(tls) && !authorities.isEmpty()) {
        throw new IllegalArgumentException("tls_ca is given, but tls is false.");
      }
      if (rules != null
          && !rules.isEmpty()
          && rules.stream().allMatch(rule -> rule.strip().startsWith("!"))) {
        throw new IllegalArgumentException(
            "The rules admit no table; put *.* before those that exclude.");
      }
      return new NodeConfig(
          List.copyOf(servers),
          id,
          service,
          Map.copyOf(labels),
          slowThreshold,
          keepsLiterals,
          allowsKill,
          memoryBudget,
          workers,
          maxFragments,
          deadline,
          stallLimit,
          rules == null ? null : TableFilter.parse(rules),
          new Access(token, tls == null ? !authorities.isEmpty() : tls, List.copyOf(authorities)),
          List.copyOf(show),
          maxPausePercent,
          List.copyOf(inspect));
    }

    private static int checkCount(String what, int count, int most) {
      if (count < 1 || count > most) {
        throw new IllegalArgumentException(
            "The number of " + what + " must be from 1 to " + most + ", not " + count + ".");
      }
      return count;
    }
  }
}
