package io.rollcall.internal.sql.analyze;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.sql.PlanningBudget;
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

/** Makes text Unicode, and mixes numbers by {@link DataType#widen}, which drops no fraction. */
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
    if (known.isEmpty() || !known.stream().allMatch(SqlTypeUtil::isNumeric)) {
      return super.leastRestrictive(types, rule);
    }
    DataType widest = known.stream().map(Types::fromCalcite).reduce(DataType::widen).orElseThrow();
    return createTypeWithNullability(
        Types.toCalcite(widest, this), types.stream().anyMatch(RelDataType::isNullable));
  }

  /** ANY is the type of a parameter that has no value, or is bound to NULL. */
  private static boolean isKnown(RelDataType type) {
    return !SqlTypeUtil.isNull(type) && type.getSqlTypeName() != SqlTypeName.ANY;
  }
}
