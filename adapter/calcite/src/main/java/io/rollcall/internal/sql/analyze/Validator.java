package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.parse.Dialect;
import io.rollcall.internal.sql.translate.Types;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.type.SqlTypeCoercionRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/**
 * Validates with our rewrites, and gives a parameter the type of its bound value. Inferring it from
 * the other side would make {@code id = ?} with 1.5 find the row whose id is 2.
 */
final class Validator extends SqlValidatorImpl {
  private static final Config CONFIG =
      Config.DEFAULT
          .withConformance(Dialect.INSTANCE)
          .withIdentifierExpansion(true)
          .withTypeCoercionFactory(Coercion::new)
          .withTypeCoercionRules(SqlTypeCoercionRule.lenientInstance());

  private final Map<Integer, DataType> boundTypes;

  Validator(
      SqlValidatorCatalogReader catalog,
      RelDataTypeFactory types,
      Map<Integer, DataType> boundTypes) {
    super(Functions.INSTANCE, catalog, types, CONFIG);
    this.boundTypes = boundTypes;
  }

  @Override
  protected @Nullable SqlNode performUnconditionalRewrites(
      @Nullable SqlNode node, boolean underFrom) {
    return super.performUnconditionalRewrites(
        node == null ? null : Rewrites.apply(node), underFrom);
  }

  /** Under DISTINCT, Calcite does not recognise a window call as the item that a position names. */
  @Override
  protected void validateOrderList(SqlSelect select) {
    SqlNodeList keys = select.getOrderList();
    if (keys == null || !select.isDistinct()) {
      super.validateOrderList(select);
      return;
    }
    List<SqlNode> items = requireNonNull(getRawSelectScope(select)).getExpandedSelectList();
    List<@Nullable SqlNode> positions =
        keys.stream().map(key -> asPosition(key, requireNonNull(items))).toList();
    SqlNodeList others = new SqlNodeList(keys.getParserPosition());
    IntStream.range(0, keys.size())
        .filter(k -> positions.get(k) == null)
        .forEach(k -> others.add(keys.get(k)));
    select.setOrderBy(others);
    super.validateOrderList(select);
    Iterator<SqlNode> validated = requireNonNull(select.getOrderList()).iterator();
    select.setOrderBy(
        new SqlNodeList(
            positions.stream().map(each -> each == null ? validated.next() : each).toList(),
            keys.getParserPosition()));
  }

  /** The key by its position, if it is an item's position or label; else null. */
  private static @Nullable SqlNode asPosition(SqlNode key, List<SqlNode> items) {
    if (key.isA(Rewrites.DIRECTIONS)) {
      SqlCall direction = (SqlCall) key;
      SqlNode position = asPosition(direction.operand(0), items);
      return position == null
          ? null
          : direction.getOperator().createCall(key.getParserPosition(), position);
    }
    int[] named =
        IntStream.rangeClosed(1, items.size())
            .filter(
                n ->
                    key instanceof SqlIdentifier name
                        ? name.isSimple()
                            && name.getSimple()
                                .equalsIgnoreCase(SqlValidatorUtil.alias(items.get(n - 1)))
                        : key instanceof SqlNumericLiteral number
                            && Integer.toString(n).equals(number.toValue()))
            .toArray();
    return named.length == 1
        ? SqlLiteral.createExactNumeric(Integer.toString(named[0]), key.getParserPosition())
        : null;
  }

  @Override
  public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
    if (node instanceof SqlDynamicParam parameter && boundTypes.containsKey(parameter.getIndex())) {
      RelDataType type =
          typeFactory.createTypeWithNullability(
              Types.toCalcite(boundTypes.get(parameter.getIndex()), typeFactory), true);
      setValidatedNodeType(node, type);
      return type;
    }
    if (node.getKind() == SqlKind.MINUS
        && node instanceof SqlBasicCall call
        && call.operandCount() == 2
        && call.getOperandList().stream()
            .allMatch(operand -> SqlTypeUtil.isDatetime(deriveType(scope, operand)))) {
      call.setOperator(Functions.ELAPSED);
    }
    if (node instanceof SqlCall call
        && call.getOperator() instanceof SqlFunction
        && node.getKind() != SqlKind.CAST) {
      for (SqlNode operand : call.getOperandList()) {
        if (operand instanceof SqlDynamicParam parameter
            && !boundTypes.containsKey(parameter.getIndex())) {
          setValidatedNodeType(operand, anyType());
        }
      }
    }
    RelDataType type = super.deriveType(scope, node);
    if (!type.isNullable() && node instanceof SqlCall call && mayGiveNull(call.getOperator())) {
      type = typeFactory.createTypeWithNullability(type, true);
      setValidatedNodeType(node, type);
    }
    return type;
  }

  /** Calcite holds that rpad(NULL, 2) is not NULL, and would count it as a value. */
  private static boolean mayGiveNull(SqlOperator operator) {
    return operator instanceof SqlFunction
        && !operator.isAggregator()
        && operator.kind != SqlKind.CAST;
  }

  @Override
  protected void inferUnknownTypes(RelDataType inferred, SqlValidatorScope scope, SqlNode node) {
    if (!(node instanceof SqlDynamicParam parameter)) {
      super.inferUnknownTypes(inferred, scope, node);
    } else if (boundTypes.containsKey(parameter.getIndex())) {
      deriveType(scope, node);
    } else {
      super.inferUnknownTypes(inferred.equals(unknownType) ? anyType() : inferred, scope, node);
    }
  }

  /** For a parameter that nothing gives a type: unknown, chr(?) could not even be prepared. */
  private RelDataType anyType() {
    return typeFactory.createTypeWithNullability(typeFactory.createSqlType(SqlTypeName.ANY), true);
  }
}
