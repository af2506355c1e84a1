package io.rollcall.tck;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The classes keep the shape that docs/architecture.md describes. */
class ArchitectureIT {
  private static final Path ROOT = Path.of(System.getProperty("rollcall.checkout"));
  private static final List<String> SERVER =
      List.of("server/catalog", "server/sql", "server/engines", "server/gateway");
  private static final List<String> OTHERS =
      List.of(
          "adapter/protocol",
          "adapter/executor",
          "adapter/calcite",
          "driver",
          "server/node",
          "examples");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importPaths(
              Stream.concat(SERVER.stream(), OTHERS.stream())
                  .map(module -> ROOT.resolve(module).resolve("target/classes"))
                  .toList());

  /** By the start of a package's name; the longest that fits counts. */
  private static final Map<String, String> OWNERS =
      Map.ofEntries(
          Map.entry("io.rollcall.internal.protocol", "protocol"),
          Map.entry("io.rollcall.internal.executor", "executor"),
          Map.entry("io.rollcall.internal.catalog", "catalog"),
          Map.entry("io.rollcall.internal.sql", "sql"),
          Map.entry("io.rollcall.adapter", "adapter"),
          Map.entry("io.rollcall.jdbc", "driver-api"),
          Map.entry("io.rollcall.jdbc.internal", "driver"),
          Map.entry("io.rollcall.node", "node-api"),
          Map.entry("io.rollcall.node.internal", "node"),
          Map.entry("io.rollcall.internal.engines", "engines"),
          Map.entry("io.rollcall.internal.gateway", "gateway"),
          Map.entry("io.rollcall.examples", "examples"),
          Map.entry("io.rollcall", "unknown"),
          Map.entry("org.apache.calcite", "calcite"),
          Map.entry("org.apache.calcite.avatica", "avatica"),
          Map.entry("io.grpc", "grpc"),
          Map.entry("io.netty", "grpc"));

  @ParameterizedTest
  @CsvSource({
    "adapter/protocol, protocol",
    "adapter/executor, executor protocol",
    "adapter/calcite, adapter calcite avatica",
    "driver, driver driver-api protocol",
    "server/catalog, catalog protocol",
    "server/sql, sql protocol executor catalog calcite avatica",
    "server/node, node node-api protocol executor grpc",
    "server/engines, engines protocol executor catalog",
    "server/gateway, gateway protocol executor catalog sql driver driver-api node node-api engines calcite avatica grpc",
    "examples, examples node-api driver-api"
  })
  void aModuleUsesOnlyWhatItMay(String module, String allowed) {
    Set<String> used =
        PRODUCT.stream()
            .filter(type -> isIn(module, type))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .flatMap(use -> ownerOf(use.getTargetClass().getPackageName()).stream())
            .collect(Collectors.toSet());
    assertThat(used).isNotEmpty().isSubsetOf(allowed.split(" "));
  }

  /** A public package and its own implementation may know each other. */
  @Test
  void noPackagesFormACircle() {
    slices()
        .matching("io.rollcall.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(
            resideInAPackage("io.rollcall.jdbc.internal.."), resideInAPackage("io.rollcall.jdbc"))
        .ignoreDependency(
            resideInAPackage("io.rollcall.node.internal.."), resideInAPackage("io.rollcall.node"))
        .check(PRODUCT);
  }

  @Test
  void theServerLogsThroughOneApiAndHasOneScheduler() {
    Set<String> others =
        Set.of(
            System.Logger.class.getName(),
            java.util.logging.Logger.class.getName(),
            ScheduledExecutorService.class.getName(),
            ScheduledThreadPoolExecutor.class.getName());
    assertThat(
            PRODUCT.stream()
                .filter(type -> SERVER.stream().anyMatch(module -> isIn(module, type)))
                .filter(type -> !type.getSimpleName().equals("NodeSlowLogs")) // no part of a server
                .filter(
                    type ->
                        type.getMethodCallsFromSelf().stream()
                            .anyMatch(
                                call ->
                                    others.contains(call.getTargetOwner().getName())
                                        && !call.getName().matches("getLogger|setLevel")))
                .map(JavaClass::getSimpleName))
        .containsExactly("SystemScheduler");
  }

  private static boolean isIn(String module, JavaClass type) {
    return Path.of(type.getSource().orElseThrow().getUri()).startsWith(ROOT.resolve(module));
  }

  private static Optional<String> ownerOf(String packageName) {
    return OWNERS.keySet().stream()
        .filter(start -> (packageName + ".").startsWith(start + "."))
        .max(Comparator.comparing(String::length))
        .map(OWNERS::get);
  }
}
