package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Kind;
import io.rollcall.internal.sql.text.Positions;
import io.rollcall.internal.sql.translate.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.apache.calcite.sql.validate.SetopNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** Settles the types of the columns of a UNION, INTERSECT or EXCEPT before Calcite widens them. */
final class SetOperation extends SetopNamespace {
  private final Validator types;
  private final SqlCall operation;

  SetOperation(Validator validator, SqlCall operation, SqlNode enclosing) {
    super(validator, operation, enclosing);
    this.types = validator;
    this.operation = operation;
  }

  @Override
  public RelDataType validateImpl(RelDataType target) {
    if (operation.getOperandList().stream().allMatch(side -> side.isA(SqlKind.QUERY))) {
      SqlValidatorScope scope = types.getOverScope(operation);
      boolean recursive = isRecursive();
      types.validateQuery(operation.operand(0), scope, target);
      if (recursive) {
        giveSeedRoom(scope);
      }
      types.validateQuery(operation.operand(1), scope, target);
      MixedText text = new MixedText(types, scope);
      text.settleColumns(operation.operand(0), operation.operand(1));
      text.settleColumns(operation.operand(1), operation.operand(0));
      if (recursive) {
        refuseFinerStep();
      }
    }
    return super.validateImpl(target);
  }

  private boolean isRecursive() {
    if (!(getEnclosingNode() instanceof SqlWithItem item) || !item.recursive.booleanValue()) {
      return false;
    }
    List<String> names = new ArrayList<>();
    operation
        .operand(1)
        .accept(
            new SqlBasicVisitor<@Nullable Void>() {
              @Override
              public @Nullable Void visit(SqlIdentifier name) {
                names.add(name.names.get(0));
                return null;
              }
            });
    return names.stream().anyMatch(item.name.getSimple()::equalsIgnoreCase);
  }

  /** The literal 900.0 has four digits, and the step may well count on. */
  private void giveSeedRoom(SqlValidatorScope scope) {
    List<RelDataType> seed = types.columnTypes(operation.operand(0));
    for (int c = 0; c < seed.size(); c++) {
      if (SqlTypeUtil.isDecimal(seed.get(c))) {
        DataType wide = DataType.decimal(DataType.MAX_PRECISION, seed.get(c).getScale());
        RelDataType type = Types.toCalcite(wide, types.getTypeFactory());
        types
            .getTypeCoercion()
            .rowTypeCoercion(
                scope,
                operation.operand(0),
                c,
                types.getTypeFactory().createTypeWithNullability(type, seed.get(c).isNullable()));
      }
    }
  }

  /** The step was typed by the seed, so a finer type would be cut short in each round. */
  private void refuseFinerStep() {
    List<RelDataType> seed = types.columnTypes(operation.operand(0));
    List<RelDataType> step = types.columnTypes(operation.operand(1));
    for (int c = 0; c < Math.min(seed.size(), step.size()); c++) {
      DataType first = Types.fromCalcite(seed.get(c));
      DataType later = Types.fromCalcite(step.get(c));
      if (isFiner(later, first)) {
        throw Positions.error(
            ErrorCode.TYPE_MISMATCH,
            String.format(
                "Column %d starts as %s and goes on as %s; cast both parts of the recursive query to one type",
                c + 1, first, later),
            operation.getParserPosition());
      }
    }
  }

  private static boolean isFiner(DataType later, DataType first) {
    if (first.kind().isNumeric() && later.kind().isNumeric()) {
      DataType both = first.widen(later);
      return !both.kind().isInteger()
          && (both.kind() != first.kind() || both.scale() > first.scale());
    }
    return first.kind() == Kind.DATE && later.kind() == Kind.TIMESTAMP;
  }
}
