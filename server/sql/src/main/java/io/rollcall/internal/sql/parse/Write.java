package io.rollcall.internal.sql.parse;

import io.rollcall.internal.catalog.SaveMode;
import io.rollcall.internal.catalog.Storage;
import io.rollcall.internal.protocol.Column;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/** A statement that writes a table. Its one operand, if it has any, is the query. */
public final class Write extends SqlBasicCall {
  private static final SqlOperator OPERATOR = new SqlSpecialOperator("WRITE", SqlKind.OTHER);

  private final SqlIdentifier name;
  private final SaveMode mode;
  private final Target target;
  private final boolean explained;

  /** What the statement says of its table. */
  public sealed interface Target {}

  /**
   * CREATE TABLE, whichever form its clauses had.
   *
   * @param engine empty if none is named
   */
  public record NewTable(
      String engine,
      String comment,
      List<Column> columns,
      Map<String, String> options,
      Storage storage)
      implements Target {}

  /** INSERT. No columns means all, in order. */
  public record ExistingTable(List<String> columns) implements Target {}

  Write(
      SqlIdentifier name,
      SaveMode mode,
      Target target,
      @Nullable SqlNode query,
      boolean explained) {
    super(OPERATOR, query == null ? List.of() : List.of(query), name.getParserPosition());
    this.name = name;
    this.mode = mode;
    this.target = target;
    this.explained = explained;
  }

  public SqlIdentifier name() {
    return name;
  }

  public SaveMode mode() {
    return mode;
  }

  public Target target() {
    return target;
  }

  public @Nullable SqlNode query() {
    return operandCount() == 0 ? null : operand(0);
  }

  /** Whether EXPLAIN stands before it. */
  public boolean isExplained() {
    return explained;
  }
}
