package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.sql.grammar.Calls;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidator;

/**
 * Takes the frame from the window of a function that has no use for one, as PostgreSQL ignores it.
 */
final class Frames {
  private static final Set<String> UNFRAMED =
      Set.of(
          "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "lag", "lead");

  private Frames() {}

  /** Such a function gets a window of its own, since others may share the one that it names. */
  static void dropUnused(SqlSelect select, SqlValidator validator) {
    Stream.of(select.getSelectList(), select.getQualify())
        .flatMap(SyntaxTrees::callsIn)
        .filter(
            call ->
                call.getKind() == SqlKind.OVER && UNFRAMED.contains(Calls.nameOf(call.operand(0))))
        .forEach(
            over ->
                unframed(over.operand(1), select.getWindowList(), validator)
                    .ifPresent(window -> over.setOperand(1, window)));
  }

  /** Empty if it names no window that was declared before. */
  private static Optional<SqlWindow> unframed(
      SqlNode given, List<SqlNode> declared, SqlValidator validator) {
    SqlWindow own = given instanceof SqlWindow window ? (SqlWindow) SyntaxTrees.copy(window) : null;
    SqlIdentifier base = own == null ? (SqlIdentifier) given : own.getRefName();
    if (own != null) {
      own =
          SqlWindow.create(
              null,
              base,
              own.getPartitionList(),
              own.getOrderList(),
              SqlLiteral.createBoolean(false, SqlParserPos.ZERO),
              null,
              null,
              null,
              SqlWindow.createExcludeNoOthers(SqlParserPos.ZERO),
              own.getParserPosition());
    }
    SqlWindow added = own;
    for (int w = 0; base != null && w < declared.size(); w++) {
      if (base.toString()
          .equalsIgnoreCase(String.valueOf(((SqlWindow) declared.get(w)).getDeclName()))) {
        return unframed(declared.get(w), declared.subList(0, w), validator)
            .map(inherited -> added == null ? inherited : added.overlay(inherited, validator));
      }
    }
    return base == null ? Optional.ofNullable(own) : Optional.empty();
  }
}
