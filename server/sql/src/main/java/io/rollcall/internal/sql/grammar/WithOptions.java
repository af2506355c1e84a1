package io.rollcall.internal.sql.grammar;

import java.util.Optional;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Whether a WITH table is recursive, which is all that Calcite keeps of it, and more. */
public final class WithOptions extends SqlLiteral {
  private final @Nullable Boolean materialized;

  WithOptions(boolean recursive, @Nullable Boolean materialized) {
    super(recursive, SqlTypeName.BOOLEAN, SqlParserPos.ZERO);
    this.materialized = materialized;
  }

  /** Empty unless the item says MATERIALIZED or NOT MATERIALIZED. */
  public static Optional<Boolean> materialized(SqlWithItem item) {
    return item.recursive instanceof WithOptions options
        ? Optional.ofNullable(options.materialized)
        : Optional.empty();
  }
}
