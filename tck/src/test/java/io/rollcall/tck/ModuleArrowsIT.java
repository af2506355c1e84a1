package io.rollcall.tck;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each module's classes use only the modules and libraries that docs/architecture.md allows. */
class ModuleArrowsIT {
  private static final Pattern USE = Pattern.compile("(?m)^\\s+\\S+\\s+->\\s+(\\S+)");
  private static final Path ROOT = Path.of(System.getProperty("rollcall.checkout"));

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
    "server/catalog, catalog protocol",
    "adapter/calcite, adapter calcite avatica",
    "server/sql, sql protocol executor catalog calcite avatica",
    "driver, driver driver-api protocol",
    "server/node, node node-api protocol executor grpc",
    "server/engines, engines protocol executor catalog",
    "server/gateway, gateway protocol executor catalog sql driver driver-api node node-api engines calcite avatica grpc",
    "examples, examples node-api driver-api"
  })
  void aModuleUsesOnlyWhatItMay(String module, String allowed) {
    StringWriter report = new StringWriter();
    int exit =
        ToolProvider.findFirst("jdeps")
            .orElseThrow()
            .run(
                new PrintWriter(report),
                new PrintWriter(report),
                "-verbose:package",
                "-filter:none",
                ROOT.resolve(module).resolve("target/classes").toString());
    assertThat(exit).as(report.toString()).isZero();
    Set<String> used =
        USE.matcher(report.toString())
            .results()
            .flatMap(use -> ownerOf(use.group(1)).stream())
            .collect(Collectors.toSet());
    assertThat(used).isNotEmpty().isSubsetOf(allowed.split(" "));
  }

  private static Optional<String> ownerOf(String packageName) {
    return OWNERS.keySet().stream()
        .filter(start -> (packageName + ".").startsWith(start + "."))
        .max(Comparator.comparing(String::length))
        .map(OWNERS::get);
  }
}
