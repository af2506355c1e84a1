package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.listed;

import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.expression.Declaration;
import io.rollcall.internal.executor.expression.Expressions;
import io.rollcall.internal.protocol.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** The functions on numbers and times that the planner spells out, and the aggregates' listing. */
final class ServerValueFunctions {
  static final List<Declaration> DECLARED =
      Stream.of(
              TimeOperations.DECLARED.stream(),
              TimeFields.DECLARED.stream(),
              ZoneFunctions.DECLARED.stream(),
              Stream.of(
                  NumberCalls.MOD,
                  Declaration.function("pg_typeof")
                      .takes(
                          given ->
                              given.size() == 1
                                  ? List.of(
                                      Objects.requireNonNullElse(given.get(0), DataType.VARCHAR))
                                  : null)
                      .gives(DataType.VARCHAR)
                      .described("The name of the value's type in PostgreSQL", "pg_typeof(1.5)")
                      .as(
                          (in, type) ->
                              Expressions.text(nameInPostgres(Expressions.typeOf(in.get(0))))),
                  listed("random()", "A random number from 0 to 1"),
                  listed("extract(HOUR FROM now())", "A field of a time or an interval"),
                  listed("timestampadd(HOUR, 1, now())", "The time, moved by a number of units"),
                  listed(
                      "timestampdiff(HOUR, now(), now())",
                      "The whole units from the first time to the second")),
              Stream.of(AggregateFunction.values())
                  .flatMap(aggregate -> aggregate.declaration().descriptions().stream())
                  .map(each -> listed(each.example(), each.text())))
          .flatMap(family -> family)
          .toList();

  private ServerValueFunctions() {}

  private static String nameInPostgres(DataType type) {
    if (type.isArray()) {
      return nameInPostgres(type.elementType()) + "[]";
    }
    return switch (type.baseName()) {
      case "TINYINT" -> "smallint";
      case "DOUBLE" -> "double precision";
      case "DECIMAL" -> "numeric";
      case "VARCHAR" -> "text";
      case "VARBINARY" -> "bytea";
      case "TIME" -> "time without time zone";
      case "TIMESTAMP" -> "timestamp without time zone";
      default -> type.baseName().toLowerCase(Locale.ROOT);
    };
  }
}
