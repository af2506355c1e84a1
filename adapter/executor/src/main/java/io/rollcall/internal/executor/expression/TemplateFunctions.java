package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.protocol.DataType.DATE;
import static io.rollcall.internal.protocol.DataType.DOUBLE;
import static io.rollcall.internal.protocol.DataType.INTERVAL;
import static io.rollcall.internal.protocol.DataType.LOCAL_TIMESTAMP;
import static io.rollcall.internal.protocol.DataType.TIME;
import static io.rollcall.internal.protocol.DataType.TIMESTAMPTZ;
import static io.rollcall.internal.protocol.DataType.VARCHAR;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.executor.memory.Latest;
import io.rollcall.internal.executor.time.TemplateReader;
import io.rollcall.internal.executor.time.TemplateWriter;
import io.rollcall.internal.executor.time.TimeTemplate;
import io.rollcall.internal.executor.time.Zone;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writing and reading values by PostgreSQL's templates. The template is the second argument. */
final class TemplateFunctions {
  private static final int BYTES_PER_CHARACTER = 160;

  static final List<Declaration> DECLARED =
      List.of(
          function("to_char")
              .sentAs("moment_to_char")
              .takes(TIMESTAMPTZ, VARCHAR)
              .inZone()
              .gives(VARCHAR)
              .described(
                  "The time or number in a format, as in PostgreSQL",
                  "to_char(now(), 'YYYY-MM-DD')")
              .compiledBy(call -> writer(call, TimeFunctions.zone(call, 2))),
          function("to_char")
              .sentAs("digits_to_char")
              .takes(LOCAL_TIMESTAMP, VARCHAR)
              .gives(VARCHAR)
              .compiledBy(call -> writer(call, null)),
          function("to_char")
              .sentAs("interval_to_char")
              .takes(
                  given -> only(given, INTERVAL.equals(first(given)) || TIME.equals(first(given))))
              .gives(VARCHAR)
              .byEach(
                  call ->
                      with(
                          call,
                          TimeTemplate::of,
                          (in, form) -> TemplateWriter.ofInterval(length(in), form))),
          function("to_char")
              .sentAs("exact_to_char")
              .takes(given -> only(given, NumberTypes.isExact(first(given))))
              .gives(VARCHAR)
              .byEach(
                  call ->
                      with(
                          call,
                          NumberTemplate::new,
                          (in, form) ->
                              form.write(new BigDecimal(requireNonNull(in.value(0)).toString())))),
          function("to_char")
              .sentAs("floating_to_char")
              .takes(
                  given ->
                      only(
                          given, DOUBLE.equals(first(given)) || DataType.REAL.equals(first(given))))
              .gives(VARCHAR)
              .byEach(call -> with(call, NumberTemplate::new, TemplateFunctions::floating)),
          function("to_date")
              .takes(VARCHAR, VARCHAR)
              .gives(DATE)
              .described(
                  "The date that a text in a format means", "to_date('31.01.2026', 'DD.MM.YYYY')")
              .byEach(
                  call ->
                      with(
                          call,
                          TimeTemplate::of,
                          (in, form) -> TemplateReader.date(in.text(0), form))),
          function("to_timestamp")
              .takes(VARCHAR, VARCHAR)
              .inZone()
              .gives(TIMESTAMPTZ)
              .described(
                  "The moment that a text in a format means, or a number of seconds since 1970",
                  "to_timestamp('2026 12', 'YYYY MM')")
              .byEach(
                  call -> {
                    Zone zone = TimeFunctions.zone(call, 2);
                    return with(
                        call,
                        TimeTemplate::of,
                        (in, form) ->
                            Instant.ofEpochMilli(TemplateReader.moment(in.text(0), form, zone)));
                  }));

  private TemplateFunctions() {}

  private static @Nullable DataType first(List<@Nullable DataType> given) {
    return given.size() == 2 ? given.get(0) : null;
  }

  private static @Nullable List<DataType> only(List<@Nullable DataType> given, boolean fits) {
    return fits ? List.of(requireNonNull(given.get(0)), VARCHAR) : null;
  }

  private static Evaluator writer(CallSite call, @Nullable Zone zone) {
    if (!(call.argument(1) instanceof Constant)) {
      return call.rowByRow(
          unlessEmpty(
              with(
                  call,
                  TimeTemplate::of,
                  (in, form) -> TemplateWriter.ofTime(in.integer(0), zone, form))),
          true,
          false);
    }
    Latest<TimeTexts> texts =
        latest(call, text -> new TimeTexts(TimeTemplate.of(text), zone, call.workspace()));
    return call.runByRun(
        unlessEmpty(in -> texts.of(in.text(1), "").of(in.integer(0))),
        (in, row) -> texts.of(Kernel.text(in[1], row), "").steps().around(in, row));
  }

  private static Declaration.Body unlessEmpty(Declaration.Body writer) {
    return in -> in.text(1).isEmpty() ? null : writer.apply(in);
  }

  private static Interval length(Row in) {
    return in.type(0).equals(TIME)
        ? new Interval(0, 0, in.integer(0))
        : Interval.ofPrinted(in.text(0));
  }

  private static String floating(Row in, NumberTemplate template) {
    if (!Double.isFinite(in.floating(0))) {
      throw ErrorCode.UNSUPPORTED.error("Rollcall has no to_char of %s.", in.floating(0));
    }
    return template.write(in.floating(0), ValueText.sureDigits(in.type(0).kind()));
  }

  private static <T> Declaration.Body with(
      CallSite call, Function<String, T> compile, BiFunction<Row, T, Object> body) {
    Latest<T> template = latest(call, compile);
    return in -> body.apply(in, template.of(in.text(1), ""));
  }

  private static <T> Latest<T> latest(CallSite call, Function<String, T> compile) {
    return new Latest<>(
        call.workspace(),
        (text, options) ->
            (long) BYTES_PER_CHARACTER * Math.min(text.length(), TimeTemplate.MAX_LENGTH),
        (text, options) -> compile.apply(text));
  }
}
