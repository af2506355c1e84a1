package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Hides an outer query's columns within a subquery that groups. To it they are constants, but
 * Calcite would want them among its keys.
 */
final class OuterColumns extends SqlShuttle {
  private static final Set<SqlKind> AROUND_AGGREGATE = Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP);

  private final SqlSelect select;
  private final SelectScope scope;
  private boolean labelsFirst;

  /** A call of it has no operand for anyone to find, and stands for the column. */
  static final class Hidden extends SqlFunction {
    final SqlIdentifier column;

    Hidden(SqlIdentifier column) {
      super(
          column.toString(),
          SqlKind.OTHER_FUNCTION,
          null,
          null,
          OperandTypes.NILADIC,
          SqlFunctionCategory.SYSTEM);
      this.column = column;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope place, SqlCall call) {
      return validator.deriveType(place, column);
    }
  }

  private OuterColumns(SqlSelect select, SelectScope scope) {
    this.select = select;
    this.scope = scope;
  }

  /** The FROM clause must be valid. */
  static void hide(SqlSelect select, Validator validator) {
    SelectScope scope = requireNonNull(validator.getRawSelectScope(select));
    if (scope.getParent() instanceof DelegatingScope parent
        && parent.getParent() instanceof DelegatingScope) {
      new OuterColumns(select, scope).hideInClauses();
    }
  }

  private void hideInClauses() {
    Stars.replaceItems(
        select,
        item ->
            Stream.of(
                item instanceof SqlIdentifier name && !visit(name).equals(name)
                    ? SqlValidatorUtil.addAlias(visit(name), Util.last(name.names))
                    : within(item)));
    labelsFirst = true;
    Stream.of(select.getGroup(), select.getOrderList())
        .filter(Objects::nonNull)
        .forEach(keys -> keys.replaceAll(this::within));
    select.setHaving(select.getHaving() == null ? null : within(select.getHaving()));
  }

  private SqlNode within(SqlNode expression) {
    return requireNonNull(expression.accept(this));
  }

  /** An aggregate's own columns decide which query it belongs to, so they stay. */
  @Override
  public @Nullable SqlNode visit(SqlCall call) {
    if (call.isA(SqlKind.QUERY)
        || call.isA(AROUND_AGGREGATE)
        || call.getOperator().isAggregator()) {
      return call;
    }
    CallCopyingArgHandler operands = new CallCopyingArgHandler(call, false);
    call.getOperator().acceptCall(this, call, true, operands);
    return operands.result();
  }

  @Override
  public SqlNode visit(SqlIdentifier name) {
    if (name.isStar()
        || scope.getValidator().makeNullaryCall(name) != null
        || (labelsFirst
            && select.getSelectList().stream().anyMatch(item -> OrderKeys.labels(name, item)))) {
      return name;
    }
    try {
      SqlQualified column = scope.fullyQualify(name);
      return column.namespace == null
              || column.identifier.isSimple()
              || scope.getChildren().contains(column.namespace)
          ? name
          : new Hidden(column.identifier).createCall(name.getParserPosition());
    } catch (CalciteContextException validatedLater) {
      return name;
    }
  }
}
