package io.rollcall.internal.gateway.listings;

import io.rollcall.internal.executor.expression.Description;
import io.rollcall.internal.sql.schema.NameLike;
import io.rollcall.internal.sql.translate.DeclaredFunctions;
import java.sql.DatabaseMetaData;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of getFunctions. */
final class FunctionList {
  private FunctionList() {}

  /** Functions work in every catalog, and belong to no schema. */
  static Stream<Map<String, Object>> rows(ListingFilter filter) {
    if (!new NameLike(filter.schema()).matches("")) {
      return Stream.empty();
    }
    NameLike like = new NameLike(filter.name());
    return DeclaredFunctions.descriptions().stream()
        .filter(function -> like.matches(function.name()))
        .map(FunctionList::row);
  }

  private static Map<String, Object> row(Description function) {
    return Map.of(
        "FUNCTION_NAME",
        function.name(),
        "SPECIFIC_NAME",
        function.name(),
        "FUNCTION_TYPE",
        DatabaseMetaData.functionNoTable,
        "REMARKS",
        function.text() + ". Example: " + function.example());
  }
}
