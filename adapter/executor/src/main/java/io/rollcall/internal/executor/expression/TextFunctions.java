package io.rollcall.internal.executor.expression;

import static io.rollcall.internal.executor.expression.Declaration.function;
import static io.rollcall.internal.executor.expression.Declaration.listed;
import static io.rollcall.internal.executor.expression.Declaration.operation;
import static io.rollcall.internal.executor.expression.Expressions.bigint;
import static io.rollcall.internal.executor.expression.Expressions.call;
import static io.rollcall.internal.executor.expression.Expressions.cast;
import static io.rollcall.internal.executor.expression.Expressions.text;
import static io.rollcall.internal.protocol.DataType.BIGINT;
import static io.rollcall.internal.protocol.DataType.BOOLEAN;
import static io.rollcall.internal.protocol.DataType.INTEGER;
import static io.rollcall.internal.protocol.DataType.VARCHAR;

import io.rollcall.internal.protocol.Wildcard;
import io.rollcall.internal.protocol.wire.Expression;
import java.util.List;
import java.util.stream.Stream;

/** The functions on text. {@link Texts} does their work. */
final class TextFunctions {
  private static final long BYTES_PER_SYMBOL = 16;
  private static final Expression SPACE = text(" ");
  private static final Expression ALL = bigint(Long.MAX_VALUE);

  static final List<Declaration> DECLARED =
      List.of(
          function("upper")
              .takes(VARCHAR)
              .described("The text in upper case", "upper('a')")
              .by(in -> Texts.map(in.text(0), Character::toUpperCase)),
          function("lower")
              .takes(VARCHAR)
              .described("The text in lower case", "lower('A')")
              .by(in -> Texts.map(in.text(0), Character::toLowerCase)),
          function("initcap")
              .takes(VARCHAR)
              .described("The text with each word capitalised", "initcap('a b')")
              .by(in -> Texts.capitalize(in.text(0))),
          function("reverse")
              .takes(VARCHAR)
              .described("The text backwards", "reverse('abc')")
              .by(in -> new StringBuilder(in.text(0)).reverse().toString()),
          function("length", "char_length", "character_length")
              .takes(VARCHAR)
              .gives(INTEGER)
              .described("The number of characters", "length('abc')")
              .by(in -> Texts.length(in.text(0))),
          function("||")
              .sentAs("concat")
              .takes(VARCHAR, VARCHAR)
              .reservingItself()
              .by(in -> Texts.concat(in.workspace(), in.text(0), in.text(1))),
          function("concat")
              .takes(Signature.repeatingLast(VARCHAR))
              .described("The arguments joined, passing over NULLs", "concat('a', 1)")
              .as((texts, type) -> joined(texts.stream())),
          function("concat_ws")
              .takes(Signature.repeatingLast(VARCHAR, VARCHAR))
              .described(
                  "The later arguments joined, with the first between them",
                  "concat_ws(',', 'a', 'b')")
              .as((texts, type) -> separated(texts.get(0), texts.subList(1, texts.size()))),
          function("ltrim")
              .takes(VARCHAR)
              .optionally(SPACE)
              .described(
                  "The text without leading spaces, or other given characters", "ltrim(' a')")
              .reservingItself()
              .by(in -> Texts.trimStart(in.workspace(), in.text(0), in.text(1))),
          function("rtrim")
              .takes(VARCHAR)
              .optionally(SPACE)
              .described(
                  "The text without trailing spaces, or other given characters", "rtrim('a ')")
              .reservingItself()
              .by(in -> Texts.trimEnd(in.workspace(), in.text(0), in.text(1))),
          function("btrim")
              .takes(VARCHAR)
              .optionally(SPACE)
              .described("The text without those characters at either end", "btrim('xax', 'x')")
              .as((in, type) -> call("rtrim", type, call("ltrim", type, in), in.get(1))),
          listed("trim(' a ')", "The text without spaces at either end"),
          function("left")
              .takes(VARCHAR, BIGINT)
              .described("The first characters", "left('abc', 2)")
              .reservingItself()
              .by(in -> Texts.left(in.workspace(), in.text(0), in.integer(1))),
          function("right")
              .takes(VARCHAR, BIGINT)
              .described("The last characters", "right('abc', 2)")
              .reservingItself()
              .by(in -> Texts.right(in.workspace(), in.text(0), in.integer(1))),
          function("substring", "substr")
              .takes(VARCHAR, BIGINT)
              .optionally(ALL)
              .described("The characters from a position, counted from 1", "substring('abc', 2, 1)")
              .reservingItself()
              .by(in -> Texts.substring(in.workspace(), in.text(0), in.integer(1), in.integer(2))),
          function("split_part")
              .takes(VARCHAR, VARCHAR, BIGINT)
              .described(
                  "One field of a delimited text, counted from 1", "split_part('a.b', '.', 2)")
              .reservingItself()
              .by(in -> Texts.splitPart(in.workspace(), in.text(0), in.text(1), in.integer(2))),
          function("repeat")
              .takes(VARCHAR, BIGINT)
              .described("The text, several times", "repeat('ab', 2)")
              .reservingItself()
              .by(in -> Texts.repeat(in.workspace(), in.text(0), in.integer(1))),
          function("replace")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .described("The text with each occurrence replaced", "replace('abc', 'b', 'x')")
              .reservingItself()
              .by(in -> Texts.replace(in.workspace(), in.text(0), in.text(1), in.text(2))),
          function("translate")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .described(
                  "The text with characters exchanged one for one", "translate('abc', 'ab', 'xy')")
              .by(in -> Texts.translate(in.text(0), in.text(1), in.text(2))),
          function("lpad")
              .takes(VARCHAR, BIGINT)
              .optionally(SPACE)
              .described("The text, padded on the left to a length", "lpad('7', 3, '0')")
              .reservingItself()
              .by(in -> Texts.pad(in.workspace(), in.text(0), in.integer(1), in.text(2), true)),
          function("rpad")
              .takes(VARCHAR, BIGINT)
              .optionally(SPACE)
              .described("The text, padded on the right to a length", "rpad('7', 3, '0')")
              .reservingItself()
              .by(in -> Texts.pad(in.workspace(), in.text(0), in.integer(1), in.text(2), false)),
          function("strpos")
              .sentAs("position")
              .takes(VARCHAR, VARCHAR)
              .gives(INTEGER)
              .described("Where the second text begins in the first, or 0", "strpos('abc', 'b')")
              .by(in -> Texts.position(in.text(0), in.text(1))),
          function("locate")
              .takes(VARCHAR, VARCHAR)
              .gives(INTEGER)
              .described("Where the first text begins in the second, or 0", "locate('b', 'abc')")
              .as((in, type) -> call("position", type, in.get(1), in.get(0))),
          listed("position('b' IN 'abc')", "Where the first text begins in the second, or 0"),
          function("starts_with")
              .takes(VARCHAR, VARCHAR)
              .gives(BOOLEAN)
              .described("Whether the text starts so", "starts_with('abc', 'a')")
              .by(in -> in.text(0).startsWith(in.text(1))),
          function("ends_with")
              .takes(VARCHAR, VARCHAR)
              .gives(BOOLEAN)
              .described("Whether the text ends so", "ends_with('abc', 'c')")
              .by(in -> in.text(0).endsWith(in.text(1))),
          operation("like")
              .takes(VARCHAR, VARCHAR, VARCHAR)
              .gives(BOOLEAN)
              .byEach(TextFunctions::like));

  private TextFunctions() {}

  private static Expression joined(Stream<Expression> texts) {
    return texts
        .map(each -> call("coalesce", VARCHAR, each, text("")))
        .reduce((left, right) -> call("concat", VARCHAR, left, right))
        .orElseThrow();
  }

  /** Puts the separator before each value that is not NULL, and cuts the first one off. */
  private static Expression separated(Expression separator, List<Expression> texts) {
    Expression all = joined(texts.stream().map(each -> call("concat", VARCHAR, separator, each)));
    Expression skipped = cast(call("length", INTEGER, separator), BIGINT);
    return call("substring", VARCHAR, all, call("add", BIGINT, skipped, bigint(1)), ALL);
  }

  private static Declaration.Body like(CallSite call) {
    Latest<Wildcard> patterns =
        new Latest<>(
            call.workspace(),
            (pattern, escape) -> BYTES_PER_SYMBOL * pattern.length(),
            Wildcard::like);
    return in -> {
      Texts.checkSearch(in.text(0), in.text(1));
      return patterns.of(in.text(1), in.text(2)).matches(in.text(0));
    };
  }
}
