package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.sql.translate.Operands.cast;

import io.rollcall.internal.catalog.TableName;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.algebra.Subquery;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/**
 * Translates Calcite's expressions into the executor's. A function that the executor lacks stays
 * Calcite's, and with it whatever contains it stays on the server.
 */
public final class Translator {
  private static final int MAX_BYTES = 16 << 20;
  private static final int HEAP_PER_BYTE = 30;

  private final RootScope scope;
  private final Map<RexNode, Expression> known;
  private int largest;

  public Translator(RootScope scope) {
    this(scope, Map.of());
  }

  /** The known expressions, window calls and subqueries, have been computed already. */
  public Translator(RootScope scope, Map<RexNode, Expression> known) {
    this.scope = scope;
    this.known = known;
  }

  /** An expression of just the type that Calcite derived. */
  public Expression translate(RexNode node) {
    DataType type = Types.fromCalcite(node.getType());
    if (node instanceof RexInputRef column) {
      return Expressions.column(column.getIndex(), type);
    }
    if (node instanceof RexLiteral literal) {
      return CastTranslation.literal(literal, type);
    }
    if (node instanceof RexDynamicParam parameter) {
      return Expressions.parameter(parameter.getIndex(), type);
    }
    if (node instanceof RexFieldAccess access
        && access.getReferenceExpr() instanceof RexCorrelVariable outer) {
      return scope.outerColumn(outer.id.getId(), access.getField().getIndex(), type);
    }
    boolean planned = node instanceof RexOver || Subquery.bodyOf(node) != null;
    if (planned && known.containsKey(node)) {
      return cast(known.get(node), type);
    }
    if (node instanceof RexCall call && !planned && !(node instanceof RexSubQuery)) {
      return weighed(cast(translateCall(call, type), type));
    }
    throw ErrorCode.UNSUPPORTED.error(
        "Rollcall does not support %s in this place.",
        node instanceof RexSubQuery || Subquery.isIn(node) ? "a subquery" : node.getKind());
  }

  /** A translation may repeat an operand. The copies are shared for now, and will not stay so. */
  private Expression weighed(Expression expression) {
    int bytes = expression.getSerializedSize();
    if (bytes > MAX_BYTES) {
      throw ErrorCode.TOO_COMPLEX.error(
          "An expression is too complex; compute its inner parts in a subquery.");
    }
    PlanningBudget.grew((long) HEAP_PER_BYTE * Math.max(0, bytes - largest));
    largest = Math.max(largest, bytes);
    return expression;
  }

  public Expression condition(RexNode node) {
    return cast(translate(node), DataType.BOOLEAN);
  }

  RootScope scope() {
    return scope;
  }

  List<Expression> operands(RexCall call) {
    return call.operands.stream().map(this::translate).toList();
  }

  private Expression translateCall(RexCall call, DataType type) {
    if (call.isA(SqlKind.SEARCH)) {
      return translate(RexUtil.expandSearch(scope.rexBuilder(), null, call));
    }
    if (call.getOperator() instanceof DeclaredOperator operator && operator.chosen() != null) {
      return DeclaredFunctions.translate(operator.chosen(), call.operands, this);
    }
    return CastTranslation.translate(call, type, this)
        .or(() -> LogicCalls.translate(call, type, this))
        .or(() -> TimeCalls.translate(call, this))
        .or(() -> NumberCalls.translate(call, type, this))
        .or(() -> TextCalls.translate(call, this))
        .or(() -> DeclaredFunctions.translate(call.getOperator().getName(), call.operands, this))
        .or(() -> JsonCalls.translate(call, this, scope))
        .or(() -> sessionValue(call))
        .orElseGet(() -> CalciteFunction.translate(call, this, scope));
  }

  private Optional<Expression> sessionValue(RexCall call) {
    return switch (call.getOperator().getName()) {
      case "CURRENT_CATALOG" -> Optional.of(Expressions.text(TableName.OWN_CATALOG));
      case "CURRENT_SCHEMA" -> Optional.of(Expressions.text(scope.schema()));
      case "VERSION" ->
          Optional.of(
              Expressions.text(
                  "Rollcall "
                      + Objects.requireNonNullElse(
                          Translator.class.getPackage().getImplementationVersion(),
                          "(unpackaged)")));
      default -> Optional.empty();
    };
  }
}
