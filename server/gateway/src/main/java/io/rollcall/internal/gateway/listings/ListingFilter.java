package io.rollcall.internal.gateway.listings;

import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.protocol.Names;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a DatabaseMetaData method. Null admits everything. The catalog is a name, and
 * the next three are LIKE patterns; all match in any case.
 *
 * @param tableTypes empty admits all
 */
public record ListingFilter(
    @Nullable String catalog,
    @Nullable String schema,
    @Nullable String table,
    @Nullable String column,
    List<String> tableTypes) {
  public static final ListingFilter ALL = new ListingFilter(null, null, null, null, List.of());

  private static final int ANY_RUN = -1;
  private static final int ANY_ONE = -2;

  boolean admitsSchema(String catalogName, String schemaName) {
    return (catalog == null || Names.fold(catalog).equals(Names.fold(catalogName)))
        && matches(schema, schemaName);
  }

  boolean admitsTable(TableName name, String type) {
    return admitsSchema(name.catalog(), name.schema())
        && matches(table, name.table())
        && (tableTypes.isEmpty() || tableTypes.stream().anyMatch(type::equalsIgnoreCase));
  }

  boolean admitsColumn(String name) {
    return matches(column, name);
  }

  private static boolean matches(@Nullable String pattern, String name) {
    if (pattern == null) {
      return true;
    }
    int[] letters = Names.fold(name).codePoints().toArray();
    // reached[n]: the pattern so far can match the first n letters.
    boolean[] reached = new boolean[letters.length + 1];
    reached[0] = true;
    for (int symbol : symbols(pattern)) {
      if (symbol == ANY_RUN) {
        for (int n = 1; n <= letters.length; n++) {
          reached[n] |= reached[n - 1];
        }
      } else {
        for (int n = letters.length; n > 0; n--) {
          reached[n] = reached[n - 1] && (symbol == ANY_ONE || symbol == letters[n - 1]);
        }
        reached[0] = false;
      }
    }
    return reached[letters.length];
  }

  private static int[] symbols(String pattern) {
    IntStream.Builder symbols = IntStream.builder();
    boolean escaped = false;
    for (int letter : Names.fold(pattern).codePoints().toArray()) {
      if (!escaped && letter == '\\') {
        escaped = true;
      } else {
        symbols.add(escaped ? letter : letter == '%' ? ANY_RUN : letter == '_' ? ANY_ONE : letter);
        escaped = false;
      }
    }
    return symbols.build().toArray();
  }
}
