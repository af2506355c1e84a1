package io.rollcall.tck.sql;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Random expressions of a given type. Where the two dialects differ, the text holds both, as {@code
 * «ours¦DuckDB's»}.
 */
final class RandomExpressions {
  /** AWKWARD is a DOUBLE that is compared, grouped and sorted, but too large to compute with. */
  enum Type {
    BOOLEAN,
    INTEGER,
    BIGINT,
    DOUBLE,
    AWKWARD,
    DECIMAL,
    VARCHAR,
    TIMESTAMP,
    DATE
  }

  record Field(String name, Type type) {}

  private static final Pattern PLACEHOLDER = Pattern.compile("\\$([A-Z]+)|\\[([^\\]]*)]");

  private static final Map<Type, List<String>> FORMS =
      Map.of(
          Type.BOOLEAN,
          List.of(
              "$SAME [=,<>,!=,<,<=,>,>=] $SAME",
              "$SAME [=,<,>=] $SAME",
              "$SAME IS [,NOT] DISTINCT FROM $SAME",
              "$SAME IS [,NOT] NULL",
              "$SAME [,NOT] BETWEEN $SAME AND $SAME",
              "$SAME [,NOT] IN ($LITERAL, $LITERAL, $LITERAL)",
              "$INTEGER [=,<,>] $BIGINT",
              "$INTEGER [=,<=] $DOUBLE",
              "$BIGINT [=,>] $DECIMAL",
              "$DATE [=,<] $TIMESTAMP",
              "$BOOLEAN [AND,OR] $BOOLEAN",
              "NOT $BOOLEAN",
              "$BOOLEAN IS [,NOT] [TRUE,FALSE]",
              "$VARCHAR [,NOT] LIKE ['a%','_','%b','%😀_','a_%','']",
              "$VARCHAR LIKE 'a!%' ESCAPE '!'",
              "$VARCHAR ILIKE ['A%','_b']",
              "«regexp_like¦regexp_matches»($VARCHAR, ['^a','b$','^.$','a|😀','(?i)É','\\s',''])",
              "starts_with($VARCHAR, $VARCHAR)"),
          Type.INTEGER,
          List.of(
              "$INTEGER [+,-,*] $INTEGER",
              "$INTEGER «/¦//» nullif($INTEGER, 0)",
              "$INTEGER % nullif($INTEGER, 0)",
              "abs($INTEGER)",
              "- $INTEGER",
              "CAST(length($VARCHAR) AS INTEGER)",
              "CAST(strpos($VARCHAR, $VARCHAR) AS INTEGER)",
              "CAST($BIGINT AS INTEGER)",
              "CAST($DECIMAL AS INTEGER)",
              "CAST($BOOLEAN AS INTEGER)"),
          Type.BIGINT,
          List.of(
              "$BIGINT [+,-,*] $BIGINT",
              "$BIGINT + $INTEGER",
              "CAST($INTEGER AS BIGINT)",
              "CAST($DOUBLE AS BIGINT)",
              "CAST(EXTRACT([YEAR,QUARTER,MONTH,WEEK,DAY,DOY,DOW,ISODOW,HOUR,MINUTE] FROM $TIMESTAMP) AS BIGINT)",
              "CAST(EXTRACT([YEAR,DAY] FROM $DATE) AS BIGINT)"),
          Type.DOUBLE,
          List.of(
              "$DOUBLE [+,-,*] $DOUBLE",
              "$DOUBLE / [2,4,-8]",
              "[floor,ceil,abs]($DOUBLE)",
              "round($DOUBLE, 0)",
              "floor([sqrt,log2,log10](abs($DOUBLE) + 1))",
              "CAST(sign(nullif($DOUBLE, CAST('NaN' AS DOUBLE))) AS DOUBLE)",
              "CAST(CAST($INTEGER % 64 AS SMALLINT) AS DOUBLE)",
              "- $DOUBLE"),
          Type.DECIMAL,
          List.of(
              "$DECIMAL [+,-] $DECIMAL",
              "$DECIMAL * [2,-3]",
              "$DECIMAL + $INTEGER",
              "CAST($DECIMAL AS DECIMAL(20, 1))",
              "round($DECIMAL, 2)",
              "[abs,floor,ceil]($DECIMAL)"),
          Type.VARCHAR,
          List.of(
              "[upper,lower,trim,ltrim,rtrim,reverse]($VARCHAR)",
              "$VARCHAR || $VARCHAR",
              "concat($VARCHAR, $INTEGER)",
              "substring($VARCHAR, [1,2,3])",
              "substring($VARCHAR FROM [1,2] FOR [0,1,2])",
              "[left,right]($VARCHAR, [-1,0,1,2])",
              "replace($VARCHAR, $VARCHAR, $VARCHAR)",
              "[lpad,rpad]($VARCHAR, [0,2,5], '😀-')",
              "regexp_replace($VARCHAR, ['(a)','^(.)','(\\w+)$'], '<\\1>', ['g','c'])",
              "split_part($VARCHAR, 'a', [1,2])",
              "CAST($BIGINT AS VARCHAR)",
              "CAST($DATE AS VARCHAR)"),
          Type.TIMESTAMP,
          List.of(
              "CAST(date_trunc(['year','quarter','month','week','day','hour','second'], $TIMESTAMP) AS TIMESTAMP)",
              "«FLOOR(¦date_trunc('hour', »$TIMESTAMP« TO HOUR¦»)",
              "$TIMESTAMP [+,-] INTERVAL '[1,13]' [MONTH,DAY,MINUTE]",
              "«date_bin¦time_bucket»(INTERVAL '[7,90]' MINUTE, $TIMESTAMP, TIMESTAMP '1970-01-02 00:00:01')",
              "CAST($DATE AS TIMESTAMP)"),
          Type.DATE,
          List.of("CAST($TIMESTAMP AS DATE)"));

  private static final List<String> FORMS_OF_ANY_TYPE =
      List.of(
          "CASE WHEN $BOOLEAN THEN $OWN ELSE $OWN END",
          "CASE WHEN $BOOLEAN THEN $OWN WHEN $BOOLEAN THEN $OWN END",
          "coalesce($OWN, $OWN)",
          "nullif($OWN, $OWN)",
          "[greatest,least]($OWN, $OWN)");

  private final Random random;

  RandomExpressions(Random random) {
    this.random = random;
  }

  Type anyType() {
    return RandomRow.pick(random, List.of(Type.values()));
  }

  String of(Type type, List<Field> fields, int depth) {
    if (depth == 0 || random.nextInt(5) == 0) {
      List<Field> fitting = fields.stream().filter(field -> field.type == type).toList();
      return fitting.isEmpty() || random.nextInt(5) == 0
          ? literal(type)
          : RandomRow.pick(random, fitting).name;
    }
    List<String> forms =
        FORMS.containsKey(type) && random.nextInt(5) > 0 ? FORMS.get(type) : FORMS_OF_ANY_TYPE;
    return "(" + fill(RandomRow.pick(random, forms), type, fields, depth - 1) + ")";
  }

  /** Fills in {@code $TYPE} with an expression, and {@code [a,b]} with one of the two. */
  String fill(String form, Type own, List<Field> fields, int depth) {
    Type same = anyType();
    return PLACEHOLDER
        .matcher(form)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    switch (Objects.requireNonNullElse(match.group(1), "")) {
                      case "" -> RandomRow.pick(random, List.of(match.group(2).split(",", -1)));
                      case "OWN" -> of(own, fields, depth);
                      case "SAME" -> of(same, fields, depth);
                      case "LITERAL" -> literal(same);
                      default -> of(Type.valueOf(match.group(1)), fields, depth);
                    }));
  }

  private String literal(Type type) {
    String name =
        type == Type.AWKWARD ? "DOUBLE" : type == Type.DECIMAL ? "DECIMAL(20, 3)" : type.name();
    if (random.nextInt(10) == 0) {
      return "CAST(NULL AS " + name + ")";
    }
    return switch (type) {
      case BOOLEAN -> Boolean.toString(random.nextBoolean());
      case INTEGER -> "(" + (random.nextInt(8) - 2) + ")";
      case BIGINT -> "CAST(" + (random.nextInt(8) - 2) + " AS BIGINT)";
      case DOUBLE -> "CAST(" + (random.nextInt(20) - 5) / 4.0 + " AS DOUBLE)";
      case AWKWARD ->
          "CAST('"
              + RandomRow.pick(random, List.of("NaN", "Infinity", "0", "0.1"))
              + "' AS DOUBLE)";
      case DECIMAL -> "(" + BigDecimal.valueOf(random.nextInt(24) * 125L - 1000, 3) + ")";
      case VARCHAR -> "'" + RandomRow.pick(random, RandomRow.TEXTS).replace("'", "''") + "'";
      case TIMESTAMP ->
          "TIMESTAMP '"
              + RandomRow.pick(
                  random,
                  List.of(
                      "1969-12-05 01:00:01.007", "1970-05-27 00:00:00", "1972-02-29 23:59:59.999"))
              + "'";
      case DATE -> "DATE '" + LocalDate.ofEpochDay(random.nextInt(6) * 173L - 200) + "'";
    };
  }
}
