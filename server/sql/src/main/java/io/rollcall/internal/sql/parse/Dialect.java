package io.rollcall.internal.sql.parse;

import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;

/** Calcite's lenient SQL, without the parts that we cannot run. */
public final class Dialect extends SqlDelegatingConformance {
  public static final Dialect INSTANCE = new Dialect();

  private Dialect() {
    super(SqlConformanceEnum.LENIENT);
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public boolean allowCharLiteralAlias() {
    return false;
  }

  @Override
  public boolean isValueAllowed() {
    return false;
  }

  @Override
  public boolean allowExtend() {
    return false;
  }

  @Override
  public boolean supportsUnsignedTypes() {
    return false;
  }
}
