package io.rollcall.tck.sql;

import io.rollcall.tck.sql.RandomExpressions.Field;
import io.rollcall.tck.sql.RandomExpressions.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random queries over the tables t and u, whose answers do not depend on the order of rows. */
final class RandomStatements {
  private static final List<Field> TABLE =
      List.of(
          new Field("node_id", Type.VARCHAR),
          new Field("id", Type.BIGINT),
          new Field("b", Type.BOOLEAN),
          new Field("i", Type.INTEGER),
          new Field("l", Type.BIGINT),
          new Field("d", Type.DOUBLE),
          new Field("x", Type.AWKWARD),
          new Field("m", Type.DECIMAL),
          new Field("s", Type.VARCHAR),
          new Field("ts", Type.TIMESTAMP),
          new Field("dt", Type.DATE));

  private static final Map<Type, List<String>> AGGREGATES =
      Map.of(
          Type.BIGINT,
              List.of(
                  "count(*)",
                  "count([,DISTINCT] $SAME)",
                  "sum([,,DISTINCT] $INTEGER)",
                  "sum([,,DISTINCT] $BIGINT)"),
          Type.DOUBLE, List.of("sum([,,DISTINCT] $DOUBLE)"),
          Type.DECIMAL, List.of("sum([,,DISTINCT] $DECIMAL)"),
          Type.BOOLEAN, List.of("[bool_and,bool_or]($BOOLEAN)"));

  private static final List<String> INEXACT_AGGREGATES =
      List.of(
          "avg([,DISTINCT] $INTEGER)",
          "avg($BIGINT)",
          "avg($DOUBLE)",
          "[var_pop,var_samp,stddev_pop,stddev_samp](greatest(least($DOUBLE, 1e9), -1e9))",
          "var_samp([,DISTINCT] $INTEGER)");

  private static final List<String> NODE_CONDITIONS =
      List.of(
          "#.node_id = ['a','b','nobody']",
          "#.node_id [,NOT] IN ('a', 'c')",
          "#.node_service [=,<>] 'web'",
          "upper(#.node_id) > 'A'",
          "(#.node_id = 'a' OR #.i > 0)");

  private final Random random;
  private final RandomExpressions expressions;
  private int aliases;

  /** A query, or what follows FROM. The table is the alias of a base table in it, or null. */
  private record Relation(String sql, List<Field> fields, String table) {}

  record Query(String text, boolean ordered) {
    String forRollcall() {
      return text.replaceAll("«([^¦]*)¦[^»]*»", "$1");
    }

    String forDuckDb() {
      return text.replaceAll("«[^¦]*¦([^»]*)»", "$1");
    }
  }

  RandomStatements(Random random) {
    this.random = random;
    expressions = new RandomExpressions(random);
  }

  Query next() {
    aliases = 0;
    if (chance(8)) {
      return new Query(inexactAggregate(), false);
    }
    List<Type> types = someTypes();
    String query = query(types, random.nextInt(3));
    return chance(3)
        ? new Query(query + orderAndLimit(types.size()), true)
        : new Query(query, false);
  }

  private String query(List<Type> types, int depth) {
    if (depth > 0 && chance(6)) {
      String operator =
          RandomRow.pick(
              random,
              List.of("UNION", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"));
      return query(types, 0) + " " + operator + " (" + query(types, depth - 1) + ")";
    }
    Relation from = source(depth);
    if (random.nextBoolean()) {
      return aggregate(types, from, depth);
    }
    List<String> items = types.stream().map(type -> item(type, from, depth)).toList();
    return "SELECT "
        + (chance(5) ? "DISTINCT " : "")
        + labelled(items)
        + " FROM "
        + from.sql
        + where(from, depth);
  }

  private String item(Type type, Relation from, int depth) {
    if (depth > 0 && chance(10)) {
      return scalarSubquery(type, from);
    }
    if (type == Type.BOOLEAN && depth > 0 && chance(3)) {
      return "(" + subqueryCondition(from) + ")";
    }
    return chance(10) ? window(type, from) : expressions.of(type, from.fields, 2);
  }

  /** Only frames that take in whole peer groups, since ties have no order. */
  private String window(Type type, Relation from) {
    String over =
        fill(
            " OVER (PARTITION BY $BOOLEAN ORDER BY CAST($INTEGER AS BIGINT) [ASC,DESC]",
            type,
            from,
            0);
    if (type == Type.BIGINT && chance(2)) {
      return fill("[rank,dense_rank]()", type, from, 0) + over + ")";
    }
    String frame =
        fill(
            "[, RANGE BETWEEN 1 PRECEDING AND 2 FOLLOWING, RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING]",
            type,
            from,
            0);
    return typed(type, aggregateCall(type, from) + over + frame + ")");
  }

  private String aggregate(List<Type> types, Relation from, int depth) {
    List<String> keys = new ArrayList<>();
    List<String> items = new ArrayList<>();
    for (Type type : types) {
      List<Field> fitting = from.fields.stream().filter(field -> field.type() == type).toList();
      if (!fitting.isEmpty() && chance(2)) {
        keys.add(RandomRow.pick(random, fitting).name());
        items.add(keys.get(keys.size() - 1));
      } else {
        items.add(
            typed(
                type,
                aggregateCall(type, from)
                    + (chance(4) ? fill(" FILTER (WHERE $BOOLEAN)", type, from, 1) : "")));
      }
    }
    String distinctKeys = String.join(", ", new LinkedHashSet<>(keys));
    String groupBy =
        keys.isEmpty()
            ? ""
            : " GROUP BY " + (chance(5) ? "ROLLUP (" + distinctKeys + ")" : distinctKeys);
    return "SELECT "
        + labelled(items)
        + " FROM "
        + from.sql
        + where(from, depth)
        + groupBy
        + (chance(5) ? " HAVING count(*) > 1" : "");
  }

  private String inexactAggregate() {
    Relation from = source(1);
    String key = RandomRow.pick(random, from.fields).name();
    // Of integers, these are decimals here and in PostgreSQL, and doubles in DuckDB.
    String call =
        "CAST("
            + fill(RandomRow.pick(random, INEXACT_AGGREGATES), Type.DOUBLE, from, 0)
            + " AS DOUBLE)";
    return chance(3)
        ? "SELECT " + call + " FROM " + from.sql + where(from, 0)
        : "SELECT " + key + ", " + call + " FROM " + from.sql + where(from, 0) + " GROUP BY " + key;
  }

  private String aggregateCall(Type type, Relation from) {
    List<String> forms =
        AGGREGATES.containsKey(type) && !chance(4)
            ? AGGREGATES.get(type)
            : List.of("[min,max]($OWN)");
    return fill(RandomRow.pick(random, forms), type, from, 1);
  }

  /** DuckDB sums integers into a type of its own, and rounds a DECIMAL that meets a wide sum. */
  private static String typed(Type type, String call) {
    return type == Type.BIGINT
        ? "CAST(" + call + " AS BIGINT)"
        : type == Type.DECIMAL ? "«¦CAST(»" + call + "«¦ AS DECIMAL(30, 3))»" : call;
  }

  private Relation source(int depth) {
    if (depth == 0 || chance(4)) {
      return table();
    }
    if (chance(2)) {
      List<Type> types = someTypes();
      String alias = "q" + aliases++;
      String sql =
          "("
              + query(types, depth - 1)
              + (chance(4) ? orderAndLimit(types.size()) : "")
              + ") "
              + alias;
      return new Relation(
          sql,
          IntStream.range(0, types.size())
              .mapToObj(c -> new Field(alias + ".c" + c, types.get(c)))
              .toList(),
          null);
    }
    Relation left = source(depth - 1);
    Relation right = chance(2) ? table() : source(0);
    List<Field> fields = Stream.concat(left.fields.stream(), right.fields.stream()).toList();
    if (depth > 1 && chance(4)) {
      Relation third = table();
      return new Relation(
          left.sql
              + " CROSS JOIN "
              + right.sql
              + " JOIN "
              + third.sql
              + " ON "
              + link(left, third)
              + " AND "
              + link(right, third),
          Stream.concat(fields.stream(), third.fields.stream()).toList(),
          third.table);
    }
    String type = RandomRow.pick(random, List.of("INNER", "INNER", "LEFT", "RIGHT", "FULL"));
    String condition =
        link(left, right) + (chance(3) ? " AND " + expressions.of(Type.BOOLEAN, fields, 1) : "");
    if (chance(type.equals("INNER") ? 4 : 8)) {
      Relation both = new Relation("", fields, null);
      condition += " AND " + subqueryCondition(type.equals("FULL") ? right : both);
    }
    return new Relation(
        left.sql + " " + type + " JOIN " + right.sql + " ON " + condition, fields, right.table);
  }

  private Relation table() {
    String alias = "r" + aliases++;
    return new Relation(
        (chance(2) ? "t " : "u ") + alias,
        TABLE.stream().map(field -> new Field(alias + "." + field.name(), field.type())).toList(),
        alias);
  }

  /** A comparison of a column of any relation with one of a base table. */
  private String link(Relation any, Relation table) {
    Field field = RandomRow.pick(random, any.fields);
    Field other =
        RandomRow.pick(
            random, table.fields.stream().filter(each -> each.type() == field.type()).toList());
    return field.name()
        + RandomRow.pick(random, List.of(" = ", " = ", " = ", " < ", " IS NOT DISTINCT FROM "))
        + other.name();
  }

  private String where(Relation from, int depth) {
    List<String> conditions = new ArrayList<>();
    if (chance(2)) {
      conditions.add(expressions.of(Type.BOOLEAN, from.fields, 2));
    }
    if (from.table != null && chance(4)) {
      conditions.add(
          fill(RandomRow.pick(random, NODE_CONDITIONS), Type.BOOLEAN, from, 0)
              .replace("#", from.table));
    }
    if (depth > 0 && chance(4)) {
      conditions.add(subqueryCondition(from));
    }
    return conditions.isEmpty()
        ? ""
        : " WHERE "
            + String.join(
                chance(6) ? " OR " : " AND ",
                conditions.stream().map(each -> "(" + each + ")").toList());
  }

  private String subqueryCondition(Relation outer) {
    Relation inner = table();
    Field field = RandomRow.pick(random, outer.fields);
    String values =
        "(SELECT "
            + expressions.of(field.type(), inner.fields, 1)
            + " FROM "
            + inner.sql
            + correlation(outer, inner)
            + ")";
    return switch (random.nextInt(4)) {
      case 0 -> (chance(2) ? "NOT EXISTS " : "EXISTS ") + values;
      case 1 -> field.name() + (chance(2) ? " NOT IN " : " IN ") + values;
      case 2 ->
          field.name()
              + RandomRow.pick(random, List.of(" > ALL ", " <= ANY ", " <> ALL ", " = ANY "))
              + values;
      default -> field.name() + " >= " + scalarSubquery(field.type(), outer);
    };
  }

  private String scalarSubquery(Type type, Relation outer) {
    Relation inner = table();
    if (chance(4)) {
      return "(SELECT "
          + expressions.of(type, inner.fields, 1)
          + " FROM "
          + inner.sql
          + correlation(outer, inner)
          + " ORDER BY "
          + inner.table
          + ".id LIMIT 1)";
    }
    return "(SELECT "
        + typed(type, aggregateCall(type, inner))
        + " FROM "
        + inner.sql
        + correlation(outer, inner)
        + ")";
  }

  private String correlation(Relation outer, Relation inner) {
    if (chance(8)) {
      Relation both =
          new Relation(
              "", Stream.concat(outer.fields.stream(), inner.fields.stream()).toList(), null);
      return " WHERE " + link(outer, inner) + " AND " + subqueryCondition(both);
    }
    return chance(3)
        ? where(inner, 0)
        : " WHERE "
            + link(outer, inner)
            + (chance(3)
                ? (chance(3) ? " OR " : " AND ") + expressions.of(Type.BOOLEAN, inner.fields, 1)
                : "");
  }

  /** By all columns, so that a limit cuts at the same rows everywhere. */
  private String orderAndLimit(int width) {
    List<String> keys = new ArrayList<>();
    for (int c = 1; c <= width; c++) {
      keys.add(
          c + RandomRow.pick(random, List.of("", " DESC", " NULLS FIRST", " DESC NULLS LAST")));
    }
    Collections.shuffle(keys, random);
    return " ORDER BY "
        + String.join(", ", keys)
        + (chance(4)
            ? ""
            : " LIMIT " + random.nextInt(8) + (chance(3) ? " OFFSET " + random.nextInt(4) : ""));
  }

  private List<Type> someTypes() {
    return Stream.generate(expressions::anyType).limit(1 + random.nextInt(3)).toList();
  }

  private String fill(String form, Type own, Relation from, int depth) {
    return expressions.fill(form, own, from.fields, depth);
  }

  private static String labelled(List<String> items) {
    return IntStream.range(0, items.size())
        .mapToObj(c -> items.get(c) + " AS c" + c)
        .collect(Collectors.joining(", "));
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }
}
