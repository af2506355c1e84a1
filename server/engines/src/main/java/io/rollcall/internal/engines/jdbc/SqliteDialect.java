package io.rollcall.internal.engines.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.catalog.ColumnCaveat;
import io.rollcall.internal.protocol.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * SQLite, where a column can hold a value of any type. Each use of a number checks its type, so
 * that 'abc' is an error and is never summed as 0 or sorted above all numbers.
 */
final class SqliteDialect extends Dialect {
  /** Stands for the type of an INTEGER PRIMARY KEY. No declared type can be spelled so. */
  static final String ROW_ID = "<row id>";

  @Override
  Term column(SourceColumn column, Sql stored) {
    String declared = column.baseType();
    return switch (declared) {
      case ROW_ID -> Term.exact(stored, DataType.BIGINT);
      case "boolean", "bool" ->
          checked(
              column,
              stored,
              DataType.BOOLEAN,
              Sql.of(
                  "WHEN {} IN (1, 'true', 't') THEN 1 WHEN {} IN (0, 'false', 'f') THEN 0",
                  stored,
                  stored));
      case "date" -> Term.readOnly(stored, DataType.DATE);
      case "time" -> Term.readOnly(stored, DataType.TIME);
      case "datetime", "timestamp" -> Term.readOnly(stored, DataType.LOCAL_TIMESTAMP);
      case "timestamptz", "timestamp with time zone" -> Term.readOnly(stored, DataType.TIMESTAMPTZ);
      case "decimal", "numeric" ->
          Term.readOnly(stored, requireNonNullElse(column.decimal(), ANY_DECIMAL));
      case "blob" -> Term.exact(cast(stored, DataType.VARBINARY), DataType.VARBINARY);
      default -> byAffinity(column, stored, declared);
    };
  }

  @Override
  boolean isUntyped(SourceColumn column) {
    return column.baseType().matches("|any|num|number");
  }

  /** A column without a type warns whenever it is read. */
  @Override
  Set<ColumnCaveat> caveats(SourceColumn column) {
    return isUntyped(column)
        ? Set.of()
        : caveats(column, ".*(char|clob|text|string|uuid|guid|json).*", "enum");
  }

  private Term byAffinity(SourceColumn column, Sql stored, String declared) {
    if (declared.matches(".*(int\\d*|integer)\\b.*") && !declared.contains("point")) {
      return checked(
          column,
          stored,
          DataType.BIGINT,
          Sql.of("WHEN typeof({}) = 'integer' THEN {}", stored, stored));
    }
    if (declared.matches(".*(real|floa|doub).*")) {
      return checked(
          column,
          stored,
          DataType.DOUBLE,
          Sql.of("WHEN typeof({}) IN ('real', 'integer') THEN CAST({} AS REAL)", stored, stored));
    }
    return Term.of(
        cast(stored, DataType.VARCHAR),
        DataType.VARCHAR,
        column.utf8() ? Term.Trust.SORT : Term.Trust.READ);
  }

  private static Term checked(SourceColumn column, Sql stored, DataType type, Sql cases) {
    return Term.exact(
        Sql.of(
            "(CASE {} WHEN {} IS NOT NULL THEN {} END)",
            cases,
            stored,
            SqliteFailure.misfit(column.name(), stored, type)),
        type);
  }

  @Override
  Sql constant(@Nullable Object value, DataType type) {
    NotExact.unless(!(value instanceof Double number && number.isNaN()));
    return cast(Sql.parameter(value), type);
  }

  @Override
  Sql cast(Sql value, DataType type) {
    return Sql.of(
        switch (type.kind()) {
          case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT -> "CAST({} AS INTEGER)";
          case REAL, DOUBLE -> "CAST({} AS REAL)";
          case VARCHAR -> "(CAST({} AS TEXT) COLLATE BINARY)";
          case VARBINARY -> "CAST({} AS BLOB)";
          case DECIMAL, DATE, TIME, TIMESTAMP -> throw new NotExact();
        },
        value);
  }

  /** Its LIKE ignores case. Both that and GLOB would take a NUL for the end of the text. */
  @Override
  Sql like(Sql text, TextPattern pattern) {
    NotExact.unless(pattern.asGlob().indexOf(0) < 0);
    return Sql.of(
        "(CASE WHEN instr({}, char(0)) > 0 THEN {} ELSE {} GLOB {} END)",
        text,
        SqliteFailure.nulInText(),
        text,
        Sql.parameter(pattern.asGlob()));
  }

  @Override
  Optional<Sql> lookUp(Term.Stored stored, List<Object> values) {
    List<Object> forms = new ArrayList<>(values);
    if (stored.column().baseType().matches(".*(char|clob|text).*")
        && values.get(0) instanceof String) {
      // A blob in such a column reads as text.
      values.forEach(each -> forms.add(((String) each).getBytes(UTF_8)));
    } else if (!(values.get(0) instanceof Long)) {
      return Optional.empty();
    }
    return Optional.of(Sql.of("{} IN ({})", stored.sql(), Sql.parameters(forms)));
  }

  /** Its SUM fails on the way to a total that fits, as for the maximum, 1 and -1. */
  @Override
  List<Sql> exactSum(Sql value, DataType type) {
    return List.of(Sql.of("SUM({} & 4294967295)", value), Sql.of("SUM({} >> 32)", value));
  }

  @Override
  Sql floatingSum(Sql value) {
    return Sql.of(
        "(CASE WHEN max(abs({})) < 9e999 AND coalesce(abs(total({})), 9e999) = 9e999"
            + " THEN {} ELSE total({}) END)",
        value,
        value,
        SqliteFailure.overflow(),
        value);
  }
}
