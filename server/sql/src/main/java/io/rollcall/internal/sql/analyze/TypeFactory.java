package io.rollcall.internal.sql.analyze;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.expression.NumberTypes;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.PlanningBudget;
import io.rollcall.internal.sql.translate.Conversions;
import io.rollcall.internal.sql.translate.Types;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Makes text Unicode, and mixes types by {@link Conversions#commonType}, which drops no fraction.
 */
final class TypeFactory extends JavaTypeFactoryImpl {
  TypeFactory() {
    super(TypeSystem.INSTANCE);
  }

  @Override
  protected RelDataType canonize(RelDataType type) {
    PlanningBudget.tick();
    return super.canonize(type);
  }

  @Override
  protected RelDataType canonize(
      StructKind kind, List<String> names, List<RelDataType> types, boolean nullable) {
    PlanningBudget.tick();
    return super.canonize(kind, names, types, nullable);
  }

  @Override
  public Charset getDefaultCharset() {
    return StandardCharsets.UTF_8;
  }

  @Override
  public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
    List<RelDataType> known = types.stream().filter(TypeFactory::isKnown).toList();
    if (!known.isEmpty()
        && types.stream().anyMatch(type -> type.getSqlTypeName() == SqlTypeName.ANY)) {
      RelDataType others = leastRestrictive(known, rule);
      return others == null ? null : createTypeWithNullability(others, true);
    }
    boolean numbers = !known.isEmpty() && known.stream().allMatch(SqlTypeUtil::isNumeric);
    if (!numbers && known.stream().noneMatch(Types::mixesByOurRules)) {
      return super.leastRestrictive(types, rule);
    }
    DataType common = null;
    for (RelDataType type : known) {
      DataType next = type.isStruct() ? null : Types.fromCalcite(type);
      common = common == null || next == null ? next : mixed(common, next);
      if (common == null) {
        return null;
      }
    }
    return createTypeWithNullability(
        Types.toCalcite(requireNonNull(common), this),
        types.stream().anyMatch(RelDataType::isNullable));
  }

  /** Among the values of one column, an exact number gives way to a REAL, as in PostgreSQL. */
  private static @Nullable DataType mixed(DataType left, DataType right) {
    boolean real = left.equals(DataType.REAL) || right.equals(DataType.REAL);
    return real && (NumberTypes.isExact(left) || NumberTypes.isExact(right))
        ? DataType.REAL
        : Conversions.commonType(left, right);
  }

  /** ANY is the type of a parameter that has no value, or is bound to NULL. */
  private static boolean isKnown(RelDataType type) {
    return !SqlTypeUtil.isNull(type) && type.getSqlTypeName() != SqlTypeName.ANY;
  }
}
