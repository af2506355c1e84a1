package io.rollcall.internal.executor.aggregate;

import static io.rollcall.internal.executor.aggregate.AggregateDeclaration.aggregate;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;

/**
 * Every aggregate, declared once. The validator, push-down, a node's capabilities and the driver's
 * list derive from these. Its {@link Accumulator} has the partial step, the merge and the finish.
 */
@SuppressWarnings("ImmutableEnumChecker") // a declaration holds only pure functions
public enum AggregateFunction {
  COUNT(
      aggregate("count")
          .described("the number of rows, or of values that are not NULL", "count(*)")
          .takes(AggregateTypes::asGiven)
          .counting()
          .split(types -> new Count())),
  /** What count(DISTINCT (a, b)) means: a NULL field does not make the row NULL. */
  COUNT_ROWS(
      aggregate("$count_rows")
          .takes(AggregateTypes::asGiven)
          .counting()
          .split(types -> Count.ofRows())),
  SUM(
      aggregate("sum")
          .described("the sum", "sum(1)")
          .takes(AggregateTypes::addable)
          .computes(types -> AggregateTypes.sum(types.get(0)))
          .castsTo(AggregateTypes::realIfGiven)
          .split(types -> sum(types.get(0), false))),
  AVG(
      aggregate("avg")
          .described("the mean", "avg(1)")
          .takes(AggregateTypes::addable)
          .computes(types -> AggregateTypes.mean(types.get(0)))
          .split(types -> sum(types.get(0), true))),
  MIN(
      aggregate("min")
          .described("the smallest value", "min(1)")
          .split(types -> new Extreme(types, false))),
  MAX(
      aggregate("max")
          .described("the largest value", "max(1)")
          .split(types -> new Extreme(types, true))),
  ANY_VALUE(aggregate("any_value").described("one value of the group", "any_value(1)").sentAs(MIN)),
  BOOL_AND(
      aggregate("bool_and", "every")
          .described("whether all values are true", "bool_and(true)")
          .takes(BOOLEAN)
          .sentAs(MIN)),
  BOOL_OR(
      aggregate("bool_or", "some")
          .described("whether any value is true", "bool_or(true)")
          .takes(BOOLEAN)
          .sentAs(MAX)),
  ARG_MIN(byAnother("min", "smallest", false)),
  ARG_MAX(byAnother("max", "largest", true)),
  VAR_POP(spread(aggregate("var_pop"), "the population variance", false, false)),
  VAR_SAMP(spread(aggregate("var_samp", "variance"), "the sample variance", true, false)),
  STDDEV_POP(spread(aggregate("stddev_pop"), "the population standard deviation", false, true)),
  STDDEV_SAMP(
      spread(aggregate("stddev_samp", "stddev"), "the sample standard deviation", true, true)),
  CORR(ofPairs("corr", "the coefficient of correlation", Pairs.Sums::correlation)),
  COVAR_POP(ofPairs("covar_pop", "the population covariance", sums -> sums.xy() / sums.count())),
  COVAR_SAMP(ofPairs("covar_samp", "the sample covariance", Pairs.Sums::sampleCovariance)),
  REGR_SLOPE(ofPairs("regr_slope", "the slope of the line that fits y to x", Pairs.Sums::slope)),
  REGR_INTERCEPT(ofPairs("regr_intercept", "that line's y where x is 0", Pairs.Sums::intercept)),
  REGR_R2(ofPairs("regr_r2", "the square of the correlation", Pairs.Sums::determination)),
  REGR_AVGX(ofPairs("regr_avgx", "the mean of x", Pairs.Sums::meanX)),
  REGR_AVGY(ofPairs("regr_avgy", "the mean of y", Pairs.Sums::meanY)),
  REGR_SXX(ofPairs("regr_sxx", "the sum of the squared deviations of x", Pairs.Sums::xx)),
  REGR_SYY(ofPairs("regr_syy", "the sum of the squared deviations of y", Pairs.Sums::yy)),
  REGR_SXY(ofPairs("regr_sxy", "the sum of the products of the deviations", Pairs.Sums::xy)),
  REGR_COUNT(
      aggregate("regr_count")
          .described("the number of pairs without a NULL", "regr_count(2, 1)")
          .takes(DOUBLE, DOUBLE)
          .counting()
          .sentAs(COUNT)),
  BIT_AND(bitwise("bit_and", "AND", (a, b) -> a & b)),
  BIT_OR(bitwise("bit_or", "OR", (a, b) -> a | b)),
  BIT_XOR(bitwise("bit_xor", "exclusive OR", (a, b) -> a ^ b)),
  APPROX_COUNT_DISTINCT(
      aggregate("approx_count_distinct")
          .described("an estimate of the number of distinct values", "approx_count_distinct('a')")
          .counting()
          .split(types -> new Sketches(DistinctSketch::new))),
  APPROX_PERCENTILE(
      aggregate("approx_percentile")
          .described("an estimate of a percentile", "approx_percentile(1.5, 0.99)")
          .takes(DOUBLE, DOUBLE)
          .split(types -> new Sketches(PercentileSketch::new))),
  STRING_AGG(
      aggregate("string_agg", "listagg", "group_concat")
          .described("the texts joined", "string_agg('a', ',')")
          .takes(VARCHAR, VARCHAR)
          .inOrder(2, 1, HolisticFunctions::stringAgg)),
  ARRAY_AGG(
      aggregate("array_agg")
          .described("the values as an array", "array_agg(1)")
          .computes(types -> DataType.arrayOf(types.get(0)))
          .inOrder(1, 0, HolisticFunctions::arrayAgg)),
  JSON_AGG(jsonArray("json_agg", DataType.JSON)),
  JSONB_AGG(jsonArray("jsonb_agg", DataType.JSONB)),
  JSON_OBJECT_AGG(jsonObject("json_object_agg", DataType.JSON)),
  JSONB_OBJECT_AGG(jsonObject("jsonb_object_agg", DataType.JSONB)),
  /** Takes the value, the fraction, and whether the order is descending. */
  PERCENTILE_CONT(
      aggregate("$percentile_cont")
          .described(
              "the exact percentile, interpolated",
              "percentile_cont(0.5) WITHIN GROUP (ORDER BY x)")
          .takes(given -> AggregateTypes.percentile(given, true))
          .computes(AggregateTypes::percentiles)
          .whole(2, Percentiles::continuous)),
  PERCENTILE_DISC(
      aggregate("$percentile_disc")
          .described("the value at a percentile", "percentile_disc(0.5) WITHIN GROUP (ORDER BY x)")
          .takes(given -> AggregateTypes.percentile(given, false))
          .computes(AggregateTypes::percentiles)
          .whole(2, Percentiles::discrete)),
  /** May also take whether the order is descending. */
  MODE(
      aggregate("mode")
          .described("the most frequent value", "mode(1)")
          .takes(AggregateTypes::valueAndDirection)
          .whole(1, Percentiles::mode)),
  SINGLE_VALUE(aggregate("single_value").whole(0, HolisticFunctions::singleValue));

  private final AggregateDeclaration declaration;

  AggregateFunction(AggregateDeclaration declaration) {
    this.declaration = declaration;
  }

  /** By its name in a fragment. */
  public static AggregateFunction named(String name) {
    for (AggregateFunction function : values()) {
      if (function.wireName().equals(name)) {
        return function;
      }
    }
    throw ErrorCode.UNSUPPORTED.error("The aggregate '%s' is unknown here.", name);
  }

  public AggregateDeclaration declaration() {
    return declaration;
  }

  public String wireName() {
    return declaration.wireName();
  }

  /** Whether the function has partial and merge steps, and so can run on the nodes. */
  public boolean isSplittable() {
    return declaration.isSplittable();
  }

  public List<DataType> stateTypes(List<DataType> arguments, DataType result) {
    return Arrays.stream(create(arguments, result).state()).map(Vector::type).toList();
  }

  /** The result that a partial call names. Older nodes know no exact totals of integers. */
  public DataType partialResult(List<DataType> arguments, DataType result) {
    boolean ofIntegers = (this == SUM || this == AVG) && arguments.get(0).kind().isInteger();
    return ofIntegers ? this == SUM ? BIGINT : DOUBLE : result;
  }

  /** A fresh accumulator. Refuses types that the function does not have. */
  public Accumulator create(List<DataType> arguments, DataType result) {
    DataType computed = declaration.computedFrom(arguments);
    boolean anyDigits =
        (this == SUM || this == AVG) && computed != null && computed.kind() == result.kind();
    if (computed == null
        || !(result.equals(computed)
            || anyDigits
            || result.equals(partialResult(arguments, computed)))) {
      throw ErrorCode.UNSUPPORTED.error(
          "There is no aggregate %s%s that gives %s.", wireName(), arguments, result);
    }
    return declaration.accumulator(arguments);
  }

  private static Accumulator sum(DataType argument, boolean average) {
    if (argument.equals(DataType.INTERVAL)) {
      return new IntervalSum(average);
    }
    return argument.kind().isFloating()
        ? new FloatingSum(average)
        : new ExactSum(argument, average);
  }

  /** A fragment has what is compared first, and SQL last. */
  private static AggregateDeclaration byAnother(String end, String word, boolean largest) {
    return aggregate("arg_" + end, end + "_by")
        .described(
            "the first argument in the row where the second is " + word, "arg_" + end + "('a', 1)")
        .takes(given -> given.size() == 2 ? AggregateTypes.asGiven(given) : null)
        .reversed()
        .computes(types -> types.get(1))
        .split(types -> new Extreme(types, largest));
  }

  private static AggregateDeclaration spread(
      AggregateDeclaration named, String text, boolean sample, boolean root) {
    return named
        .described(text, named.wireName() + "(1)")
        .takes(DOUBLE)
        .castsTo((given, computed) -> AggregateTypes.spread(given, root))
        .split(types -> new Variance(sample, root));
  }

  /** Takes y, and then x. */
  private static AggregateDeclaration ofPairs(String name, String text, Pairs.Statistic statistic) {
    return aggregate(name)
        .described(text, name + "(2, 1)")
        .takes(DOUBLE, DOUBLE)
        .split(types -> new Pairs(statistic));
  }

  /** A rewrite has made the value JSON. */
  private static AggregateDeclaration jsonArray(String name, DataType type) {
    return aggregate(name)
        .described("the values as a JSON array", name + "(1)")
        .takes(type)
        .inOrder(1, 0, HolisticFunctions::jsonArray);
  }

  private static AggregateDeclaration jsonObject(String name, DataType type) {
    return aggregate(name)
        .described("the keys and values as a JSON object", name + "('a', 1)")
        .takes(type, type)
        .inOrder(2, 0, HolisticFunctions::jsonObject);
  }

  private static AggregateDeclaration bitwise(
      String name, String word, LongBinaryOperator operator) {
    return aggregate(name)
        .described("the bitwise " + word, name + "(6)")
        .takes(AggregateTypes::integer)
        .split(types -> new Bitwise(types.get(0), operator));
  }
}
