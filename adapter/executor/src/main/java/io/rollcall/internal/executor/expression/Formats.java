package io.rollcall.internal.executor.expression;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's {@code format}, and how it quotes names and literals. */
final class Formats {
  /** A position, a minus, a width or the argument that has it, and a type. */
  private static final Pattern SPECIFIER =
      Pattern.compile("%(?:(\\d{1,9})\\$)?(-+)?(?:(\\d{1,9})|(\\*)(?:(\\d{1,9})\\$)?)?([sIL])");

  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z_][a-z0-9_]*");

  /** The words that PostgreSQL does not take as a name everywhere. */
  private static final String KEYWORDS =
      " all analyse analyze and any array as asc asymmetric authorization between bigint"
          + " binary bit boolean both case cast char character check coalesce collate"
          + " collation column concurrently constraint create cross current_catalog"
          + " current_date current_role current_schema current_time current_timestamp"
          + " current_user dec decimal default deferrable desc distinct do else end except"
          + " exists extract false fetch float for foreign freeze from full grant greatest"
          + " group grouping having ilike in initially inner inout int integer intersect"
          + " interval into is isnull join lateral leading least left like limit localtime"
          + " localtimestamp national natural nchar none normalize not notnull null nullif"
          + " numeric offset on only or order out outer overlaps overlay placing position"
          + " precision primary real references returning right row select session_user setof"
          + " similar smallint some substring symmetric table tablesample then time timestamp"
          + " to trailing treat trim true union unique user using values varchar variadic"
          + " verbose when where window with xmlattributes xmlconcat xmlelement xmlexists"
          + " xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable"
          + " ";

  private Formats() {}

  /** The template, then the values, all as text. */
  static @Nullable String format(Row in) {
    if (in.value(0) == null) {
      return null;
    }
    String template = in.text(0);
    Matcher specifier = SPECIFIER.matcher(template);
    StringBuilder out = new StringBuilder();
    int next = 1;
    int copied = 0;
    for (int at = template.indexOf('%'); at >= 0; at = template.indexOf('%', copied)) {
      out.append(template, copied, at);
      if (template.startsWith("%%", at)) {
        out.append('%');
        copied = at + 2;
        continue;
      } else if (!specifier.region(at, template.length()).lookingAt()) {
        throw ErrorCode.INVALID_ARGUMENT.error(
            "format takes %%s, %%I, %%L and %%%%, not '%.10s'; write numbers with round or to_char.",
            template.substring(at));
      }
      long width = specifier.group(3) == null ? 0 : Long.parseLong(specifier.group(3));
      if (specifier.group(4) != null) {
        next = positionOr(specifier.group(5), next);
        width = width(argument(in, next++));
      }
      next = positionOr(specifier.group(1), next);
      String value = argument(in, next++);
      in.workspace()
          .reserveBuilder(
              out.length()
                  + Math.abs(width)
                  + template.length()
                  + (value == null ? 0 : 2L * value.length()));
      String text = written(value, specifier.group(6));
      String padding = " ".repeat((int) Math.max(0, Math.abs(width) - Texts.length(text)));
      boolean left = width < 0 || specifier.group(2) != null;
      out.append(left ? text : padding).append(left ? padding : text);
      copied = specifier.end();
    }
    return out.append(template, copied, template.length()).toString();
  }

  static String quoteName(String name) {
    boolean plain = PLAIN_NAME.matcher(name).matches() && !KEYWORDS.contains(" " + name + " ");
    return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  static String quoteLiteral(@Nullable String text) {
    return text == null
        ? "NULL"
        : (text.contains("\\") ? "E'" : "'") + text.replace("'", "''").replace("\\", "\\\\") + "'";
  }

  private static String written(@Nullable String value, String type) {
    if (type.equals("I") && value == null) {
      throw ErrorCode.INVALID_ARGUMENT.error("format cannot write NULL as a name.");
    }
    return type.equals("L")
        ? quoteLiteral(value)
        : value == null ? "" : type.equals("I") ? quoteName(value) : value;
  }

  private static int positionOr(@Nullable String position, int next) {
    return position == null ? next : Integer.parseInt(position);
  }

  private static @Nullable String argument(Row in, int position) {
    if (position < 1 || position >= in.size()) {
      throw ErrorCode.INVALID_ARGUMENT.error("format has no argument %d.", position);
    }
    return (String) in.value(position);
  }

  private static long width(@Nullable String text) {
    if (text != null && !text.matches(" *[+-]?\\d{1,9} *")) {
      throw ErrorCode.INVALID_ARGUMENT.error("'%.60s' is no width.", text);
    }
    return text == null ? 0 : Long.parseLong(text.strip());
  }
}
