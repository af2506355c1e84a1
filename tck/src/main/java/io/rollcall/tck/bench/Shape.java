package io.rollcall.tck.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;

/** An everyday statement, as Rollcall and as DuckDB spell it. */
record Shape(String name, String sql, String duckSql) {
  static List<Shape> all() throws IOException {
    return Resources.readLines(Resources.getResource(Shape.class, "everyday.txt"), UTF_8).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split(" \\| ", -1))
        .map(parts -> new Shape(parts[0], parts[1], parts[parts.length - 1]))
        .toList();
  }
}
