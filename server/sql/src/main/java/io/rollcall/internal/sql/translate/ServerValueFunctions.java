package io.rollcall.internal.sql.translate;

import static io.rollcall.internal.executor.expression.Declaration.listed;

import io.rollcall.internal.executor.aggregate.AggregateFunction;
import io.rollcall.internal.executor.expression.Declaration;
import java.util.List;
import java.util.stream.Stream;

/** The functions on numbers and times that the planner spells out, and the aggregates' listing. */
final class ServerValueFunctions {
  static final List<Declaration> DECLARED =
      Stream.of(
              TimeOperations.DECLARED.stream(),
              TimeFields.DECLARED.stream(),
              ZoneFunctions.DECLARED.stream(),
              Stream.of(
                  listed("mod(7, 2)", "The remainder"),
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
}
