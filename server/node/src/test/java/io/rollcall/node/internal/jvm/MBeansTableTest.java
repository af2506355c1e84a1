package io.rollcall.node.internal.jvm;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.node.internal.table.Demand;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.Scans;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class MBeansTableTest {
  private static final String NAME = "test:type=Cache";
  private static final Expression OBJECT_NAME = Expressions.column(0, DataType.VARCHAR);
  private static final Expression ATTRIBUTE = Expressions.column(1, DataType.VARCHAR);

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final NodeTable table =
      MBeansTable.create(new HostCalls(threads), new Disclosure(List.of()));
  private final List<String> called = new CopyOnWriteArrayList<>();
  private final CountDownLatch release = new CountDownLatch(1);
  private volatile boolean faulty;
  private ScanContext context;

  public interface CacheMXBean {
    long getHits();

    int getTokenCount();

    boolean isWarm();

    String getPassword();

    String getUrl();

    String[] getPeers();

    Usage getUsage();

    Map<String, String> getSettings();
  }

  public static final class Usage {
    public long getUsed() {
      return 3;
    }

    public long getMax() {
      return 9;
    }
  }

  private final class Cache implements CacheMXBean {
    private <T> T note(String getter, T value) {
      called.add(getter);
      return value;
    }

    @Override
    public long getHits() {
      note("Hits", 0);
      if (faulty) {
        throw new IllegalStateException("hunter2");
      }
      return 42;
    }

    @Override
    public int getTokenCount() {
      return note("TokenCount", 5);
    }

    @Override
    public boolean isWarm() {
      note("Warm", 0);
      try {
        return !faulty || release.await(1, TimeUnit.MINUTES);
      } catch (InterruptedException e) {
        return false;
      }
    }

    @Override
    public String getPassword() {
      return note("Password", "hunter2");
    }

    @Override
    public String getUrl() {
      return note("Url", "redis://ada:hunter2@cache");
    }

    @Override
    public String[] getPeers() {
      return note("Peers", new String[] {"a", "b"});
    }

    @Override
    public Usage getUsage() {
      return note("Usage", new Usage());
    }

    @Override
    public Map<String, String> getSettings() {
      return note("Settings", Map.of("mode", "lru", "db.secret", "hunter2"));
    }
  }

  @BeforeEach
  void register() throws JMException {
    ManagementFactory.getPlatformMBeanServer()
        .registerMBean(
            new StandardMBean(new Cache(), CacheMXBean.class, true), new ObjectName(NAME));
  }

  @AfterEach
  void unregister() throws JMException {
    threads.shutdownNow();
    ManagementFactory.getPlatformMBeanServer().unregisterMBean(new ObjectName(NAME));
  }

  private List<String> read(Demand demand, String... columns) {
    called.clear();
    context = Scans.context();
    context.narrowTo(demand);
    return Scans.rows(table, context, columns).stream().map(Object::toString).toList();
  }

  private List<String> values(Expression... more) {
    Expression bean = call("eq", BOOLEAN, OBJECT_NAME, text(NAME));
    return read(
        new Demand(Stream.concat(Stream.of(bean), Stream.of(more)).toList(), false),
        "attribute",
        "value_text",
        "value_number");
  }

  private static Expression attributeIs(String name) {
    return call("eq", BOOLEAN, ATTRIBUTE, text(name));
  }

  @Test
  void valuesAreFlattenedAndSecretsHidden() {
    assertThat(values())
        .containsExactlyInAnyOrder(
            "[Hits, 42, 42.0]",
            "[TokenCount, 5, 5.0]",
            "[Warm, true, 1.0]",
            "[Password, ****, null]",
            "[Url, redis://ada:****@cache, null]",
            "[Peers, a b, null]",
            "[Usage.max, 9, 9.0]",
            "[Usage.used, 3, 3.0]",
            "[Settings.mode, lru, null]",
            "[Settings.db.secret, ****, null]");
    assertThat(context.takeWarnings()).isEmpty();
  }

  @Test
  void onlyTheGettersThatAFilterCanNeedAreCalled() {
    values(attributeIs("Hits"));
    assertThat(called).containsExactly("Hits");
    assertThat(values(attributeIs("Usage.used"))).contains("[Usage.used, 3, 3.0]");
    assertThat(called).containsExactly("Usage");
    values(call("in", BOOLEAN, ATTRIBUTE, text("Url"), text("Settings.mode")));
    assertThat(called).containsExactlyInAnyOrder("Url", "Settings");
    values(call("like", BOOLEAN, ATTRIBUTE, text("U%"), text("")));
    assertThat(called).containsExactlyInAnyOrder("Url", "Usage");
    values(call("like", BOOLEAN, ATTRIBUTE, text("%.used"), text("")));
    assertThat(called).containsExactlyInAnyOrder("Usage", "Settings");
    Expression large =
        call(
            "gt",
            BOOLEAN,
            Expressions.column(3, DataType.DOUBLE),
            Expressions.literal(1.0, DataType.DOUBLE));
    values(
        call("or", BOOLEAN, call("and", BOOLEAN, attributeIs("Hits"), large), attributeIs("Warm")));
    assertThat(called).containsExactlyInAnyOrder("Hits", "Warm");
    values(call("not", BOOLEAN, attributeIs("Usage")));
    assertThat(called).contains("Usage");
  }

  @Test
  void namesAloneCallNoPlainGetter() {
    assertThat(read(Demand.EVERYTHING, "attribute")).contains("[Hits]", "[Usage.used]");
    assertThat(called).containsExactlyInAnyOrder("Usage", "Settings");
    assertThat(read(new Demand(List.of(), true), "object_name")).contains("[" + NAME + "]");
    assertThat(called).isEmpty();
  }

  @Test
  void aGetterThatThrowsOrBlocksSpoilsOnlyItsCell() throws InterruptedException {
    faulty = true;
    assertThat(values())
        .hasSize(10)
        .contains("[Hits, null, null]", "[Warm, null, null]", "[TokenCount, 5, 5.0]");
    assertThat(context.takeWarnings())
        .containsExactlyInAnyOrder(
            "Hits of test:type=Cache reads as NULL: its getter threw java.lang.IllegalStateException.",
            "Warm of test:type=Cache reads as NULL: its getter did not return within a second.");

    assertThat(values(attributeIs("Warm"))).containsExactly("[Warm, null, null]");
    assertThat(called).isEmpty();
    assertThat(context.takeWarnings()).singleElement().asString().contains("earlier call");

    release.countDown();
    while (!values(attributeIs("Warm")).contains("[Warm, true, 1.0]")) {
      Thread.sleep(10);
    }
  }

  @Test
  void theJvmsOwnBeansReadWithoutWarningsOrSecrets() {
    System.setProperty("test.password", "hunter2");
    try {
      List<String> rows = read(Demand.EVERYTHING);
      assertThat(rows)
          .noneMatch(row -> row.contains("SystemProperties"))
          .anyMatch(row -> row.startsWith("[java.lang:type=Memory, HeapMemoryUsage.used, "))
          .noneMatch(row -> row.contains("hunter2") || row.contains("FlightRecorder, "));
      assertThat(context.takeWarnings()).isEmpty();
    } finally {
      System.clearProperty("test.password");
    }
  }

  @Test
  void aValueThatHoldsItselfOrIsHugeIsCut() {
    Map<String, Object> cycle = new HashMap<>();
    cycle.put("self", cycle);
    assertThat(flatten(cycle, true).complete()).isFalse();
    Flattener.Cells huge =
        flatten(IntStream.range(0, 50_000).boxed().collect(Collectors.toMap(i -> i, i -> i)), true);
    assertThat(huge.complete()).isFalse();
    assertThat(huge.list()).hasSize(Flattener.MAX_CELLS);
  }

  private static Flattener.Cells flatten(Object value, boolean withText) {
    return new Flattener(new Disclosure(List.of()), withText, Scans.context().budget().reserve("A"))
        .flatten("A", value, false);
  }

  record Wrapped(String label, List<?> items) {}

  @Test
  void aValueIsRenderedOnlyAsFarAsItIsShown() {
    Wrapped billion = new Wrapped("big", Collections.nCopies(1_000_000_000, "x".repeat(100)));
    assertThat(flatten(billion, true).list().get(0).text())
        .startsWith("Wrapped[label=big, items=[xxx")
        .endsWith("...")
        .hasSize(16_387);
    Object explosive =
        new Object() {
          @Override
          public String toString() {
            throw new AssertionError("The host's toString may be of any length.");
          }
        };
    assertThat(flatten(Map.of(explosive, List.of(explosive)), true).list().get(0).text())
        .isEqualTo(explosive.getClass().getName());
    assertThat(flatten(billion, false).list().get(0).text()).isNull();
    assertThat(flatten(Duration.ofSeconds(3), true).list().get(0).text()).isEqualTo("PT3S");
  }

  @Test
  void aSecretAtTheCutStaysHidden() {
    for (int start = 16_300; start < 17_500; start += 7) {
      String text = "x".repeat(start) + " redis://ada:Tulip4711Tulip4711@cache " + "y".repeat(2000);
      assertThat(flatten(text, true).list().get(0).text()).doesNotContain("Tu");
    }
  }

  @Test
  void copiesOfTheSettingsAndOfTheCommandLineFollowTheirRule() {
    System.setProperty("stripe.sk", "Tulip4711");
    try {
      assertThat(flatten(System.getProperties(), true).list())
          .contains(new Flattener.Cell("A.stripe.sk", "****", null))
          .contains(new Flattener.Cell("A.os.arch", System.getProperty("os.arch"), null));
      assertThat(flatten(System.getenv(), true).list())
          .contains(new Flattener.Cell("A.PATH", "****", null));
      assertThat(flatten(List.of("-Dstripe.sk=Tulip 4711", "-Xmx1g"), true).list().get(0).text())
          .isEqualTo("-Dstripe.sk=**** -Xmx1g");
      assertThat(read(Demand.EVERYTHING, "attribute", "value_text")).contains("[ClassPath, ****]");
    } finally {
      System.clearProperty("stripe.sk");
    }
  }

  @Test
  void theLoadsAreNeverReadAndOnlyWhoAsksForOneIsTold() {
    assertThat(read(Demand.EVERYTHING, "attribute", "value_number"))
        .contains("[ProcessCpuLoad, null]", "[SystemCpuLoad, null]", "[CpuLoad, null]");
    assertThat(context.takeWarnings()).isEmpty();
    read(new Demand(List.of(attributeIs("ProcessCpuLoad")), false), "value_number");
    assertThat(context.takeWarnings()).singleElement().asString().contains("would disturb");
  }

  @Test
  void aNameHasOneSpellingAndTwoServersMayBothHaveIt() throws JMException {
    MBeanServer other = MBeanServerFactory.createMBeanServer();
    try {
      for (String name : List.of(NAME, "test:zone=b,name=x,area=a,type=Cache")) {
        other.registerMBean(
            new StandardMBean(new Cache(), CacheMXBean.class, true), new ObjectName(name));
      }
      List<String> names = read(new Demand(List.of(), true), "object_name", "mbean_server");
      assertThat(names)
          .contains(
              "[test:type=Cache, 0]",
              "[test:type=Cache, 1]",
              "[test:type=Cache,name=x,area=a,zone=b, 1]",
              "[java.lang:type=MemoryPool,name=Metaspace, 0]");
    } finally {
      MBeanServerFactory.releaseMBeanServer(other);
    }
  }
}
