package io.rollcall.internal.sql.parse;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a syntax tree that Calcite would expand beyond reason. It writes many forms out with an
 * operand repeated, which doubles the work at each level of nesting, and does so where nothing can
 * stop it.
 */
public final class TreeLimits {
  private static final long MAX_NODES = 2_000_000;
  private static final long MAX_GROUPING_SETS = 4096;

  private final IdentityHashMap<SqlNode, Long> sizes = new IdentityHashMap<>();

  private TreeLimits() {}

  public static void check(SqlNode statement) {
    new TreeLimits().sizeOf(statement);
  }

  /** A part that several others share counts for each, and is walked once. */
  private long sizeOf(@Nullable SqlNode node) {
    List<? extends @Nullable SqlNode> parts =
        node instanceof SqlCall call
            ? call.getOperandList()
            : node instanceof SqlNodeList list ? list : List.of();
    if (node == null || parts.isEmpty()) {
      return 1;
    }
    Long known = sizes.get(node);
    if (known != null) {
      return known;
    }
    if (node instanceof SqlSelect select && select.getGroup() != null) {
      product(select.getGroup());
    }
    long size = 1 + (copiesOfFirst(node, parts) - 1) * sizeOf(parts.get(0));
    for (SqlNode part : parts) {
      size += sizeOf(part);
    }
    if (size > MAX_NODES) {
      throw ErrorCode.TOO_COMPLEX.error(
          "The statement is too complex: written out, it has more than the limit of %,d parts; compute nested expressions in a subquery.",
          MAX_NODES);
    }
    sizes.put(node, size);
    return size;
  }

  private static long copiesOfFirst(SqlNode node, List<? extends @Nullable SqlNode> parts) {
    return switch (node.getKind()) {
      case BETWEEN -> 2;
      case IN, NOT_IN, SOME, ALL -> parts.get(1) instanceof SqlNodeList items ? items.size() : 1;
      default -> 1;
    };
  }

  /** The grouping sets that items make together. */
  private static long product(List<SqlNode> items) {
    long sets = 1;
    for (SqlNode item : items) {
      sets *= setsOf(item);
      if (sets > MAX_GROUPING_SETS) {
        throw ErrorCode.TOO_COMPLEX.error(
            "A GROUP BY has more than the limit of %,d grouping sets.", MAX_GROUPING_SETS);
      }
    }
    return sets;
  }

  private static long setsOf(SqlNode item) {
    List<SqlNode> operands = item instanceof SqlCall call ? call.getOperandList() : List.of();
    return switch (item.getKind()) {
      case CUBE -> 1L << Math.min(operands.size(), 20);
      case ROLLUP -> operands.size() + 1L;
      case GROUPING_SETS -> operands.stream().mapToLong(TreeLimits::setsOf).sum();
      case ROW, GROUP_BY_DISTINCT -> product(operands);
      default -> 1;
    };
  }
}
