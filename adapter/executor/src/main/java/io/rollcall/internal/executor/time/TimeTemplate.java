package io.rollcall.internal.executor.time;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Interval;
import io.rollcall.internal.protocol.RollcallException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A template of PostgreSQL's to_char and to_timestamp, such as {@code YYYY-MM-DD HH24:MI}. */
public record TimeTemplate(String text, List<Part> parts) {
  public static final int MAX_LENGTH = 1000;

  /** Each before those that it starts with. */
  private static final String FIELDS =
      "A\\.[DM]\\.|B\\.C\\.|P\\.M\\.|A[DM]|BC|PM|CC|DAY|DDD|DD|DY|D|FF[1-6]|FX|HH24|HH12|HH|IDDD|ID|IW|"
          + "IY{0,3}|J|MI|MM|MONTH|MON|MS|OF|Q|RM|SSSSS?|SS|TZ[HM]?|US|WW?|Y,YYY|Y{1,4}";

  private static final Pattern PART =
      Pattern.compile(
          "(?s)\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"?|\\\\(?<escaped>\")|(?<unpadded>FM|fm|TM|tm)?(?<field>"
              + "Day|Dy|Month|Mon|"
              + FIELDS
              + "|"
              + FIELDS.toLowerCase(Locale.ROOT)
              + ")(?<ordinal>TH|th)?|(?<dropped>FM|fm)|.");

  /**
   * A field, or else plain text.
   *
   * @param field in capitals, and empty for plain text
   * @param ordinal the case of the suffix that a number gets, or empty
   */
  public record Part(String field, String written, boolean padded, String ordinal) {}

  public static TimeTemplate of(String template) {
    if (template.length() > MAX_LENGTH) {
      throw ErrorCode.INVALID_ARGUMENT.error("A template has at most %,d characters.", MAX_LENGTH);
    }
    List<Part> parts = new ArrayList<>();
    for (Matcher part = PART.matcher(template); part.find(); ) {
      String field = part.group("field");
      if (field != null) {
        String ordinal = Objects.requireNonNullElse(part.group("ordinal"), "");
        parts.add(
            new Part(
                field.toUpperCase(Locale.ROOT), field, part.group("unpadded") == null, ordinal));
      } else if (part.group("quoted") != null) {
        parts.add(new Part("", part.group("quoted").replaceAll("(?s)\\\\(.)", "$1"), true, ""));
      } else if (part.group("dropped") == null) {
        parts.add(new Part("", part.group("escaped") == null ? part.group() : "\"", true, ""));
      }
    }
    return new TimeTemplate(template, List.copyOf(parts));
  }

  /** Times within one step of so many milliseconds, and of one offset, are written alike. */
  public long step() {
    long step = Interval.DAY_MILLIS;
    for (Part part : parts) {
      step =
          Math.min(
              step,
              switch (part.field) {
                case "HH", "HH12", "HH24", "AM", "PM", "A.M.", "P.M." -> 3_600_000;
                case "MI" -> 60_000;
                case "SS", "SSSS", "SSSSS" -> 1000;
                default -> part.field.matches("MS|US|FF.") ? 1 : step;
              });
    }
    return step;
  }

  static RollcallException lacks(Part part, String purpose) {
    return ErrorCode.UNSUPPORTED.error(
        "Rollcall lacks the pattern %s for %s; put plain text in double quotes.",
        part.written, purpose);
  }
}
