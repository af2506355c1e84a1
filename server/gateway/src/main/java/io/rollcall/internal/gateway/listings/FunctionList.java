package io.rollcall.internal.gateway.listings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.rollcall.internal.sql.schema.NameLike;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.DatabaseMetaData;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The rows of getFunctions. Calcite's operator table will not do: it has no descriptions, and names
 * much that we do not run. Each line of functions.txt is a call, a colon and a description.
 */
final class FunctionList {
  private static final List<String> LINES = read();

  private FunctionList() {}

  /** Functions work in every catalog, and belong to no schema. */
  static Stream<Map<String, Object>> rows(ListingFilter filter) {
    if (!new NameLike(filter.schema()).matches("")) {
      return Stream.empty();
    }
    NameLike like = new NameLike(filter.name());
    return LINES.stream().filter(line -> like.matches(nameIn(line))).map(FunctionList::row);
  }

  private static String nameIn(String line) {
    return line.substring(0, line.indexOf('('));
  }

  private static Map<String, Object> row(String line) {
    String[] parts = line.split(": ", 2);
    return Map.of(
        "FUNCTION_NAME",
        nameIn(line),
        "SPECIFIC_NAME",
        nameIn(line),
        "FUNCTION_TYPE",
        DatabaseMetaData.functionNoTable,
        "REMARKS",
        parts[1] + ". Example: " + parts[0]);
  }

  private static List<String> read() {
    try {
      return Resources.readLines(Resources.getResource(FunctionList.class, "functions.txt"), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
