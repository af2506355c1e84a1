package io.rollcall.internal.executor.expression;

import io.rollcall.internal.executor.time.TemplateWriter;
import io.rollcall.internal.protocol.ErrorCode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A template of PostgreSQL's to_char for numbers, such as {@code FM999,990.00}, in the C locale.
 */
final class NumberTemplate {
  private static final int MAX_LENGTH = 200;
  private static final Pattern PART =
      Pattern.compile(
          "(?s)\"(?<quoted>(?:[^\"\\\\]|\\\\.)*+)\"?|(?<other>(?i:EEEE|RN|SP|[BCV]))"
              + "|(?<pattern>[09.,]|FM|MI|PL|PR|SG|TH|fm|mi|pl|pr|sg|th|[DGLSdgls])|.");

  /** Each is a pattern in capitals, the suffix th, or plain text after a quotation mark. */
  private final List<String> parts = new ArrayList<>();

  /** The patterns of the digits, without the point. */
  private final StringBuilder digits = new StringBuilder();

  private final int whole;
  private final boolean compact;

  NumberTemplate(String template) {
    if (template.length() > MAX_LENGTH) {
      throw ErrorCode.INVALID_ARGUMENT.error("A template has at most %d characters.", MAX_LENGTH);
    }
    int point = -1;
    for (Matcher part = PART.matcher(template); part.find(); ) {
      if (part.group("other") != null) {
        throw ErrorCode.UNSUPPORTED.error(
            "Rollcall lacks the pattern %s; put plain text in double quotes.", part.group());
      }
      String pattern = part.group().equals("th") ? "th" : part.group().toUpperCase(Locale.ROOT);
      String plain =
          part.group("quoted") == null
              ? part.group()
              : part.group("quoted").replaceAll("(?s)\\\\(.)", "$1");
      parts.add(part.group("pattern") == null ? '"' + plain : pattern.equals("D") ? "." : pattern);
      if (part.group("pattern") != null && pattern.matches("[.D]")) {
        if (point >= 0) {
          throw ErrorCode.INVALID_ARGUMENT.error("A template has at most one decimal point.");
        }
        point = digits.length();
      }
      digits.append(pattern.matches("[09]") ? pattern : "");
    }
    whole = point < 0 ? digits.length() : point;
    compact = parts.contains("FM");
  }

  String write(BigDecimal exact) {
    BigDecimal number = exact.setScale(digits.length() - whole, RoundingMode.HALF_UP);
    return write(shownDigits(number), number.signum() < 0, number);
  }

  /** Leaves out the digits of the fraction that a floating-point number is not sure of. */
  String write(double floating, int sureDigits) {
    BigDecimal exact = new BigDecimal(floating);
    int room = sureDigits - exact.setScale(0, RoundingMode.HALF_EVEN).precision();
    BigDecimal number =
        exact.setScale(
            Math.max(0, Math.min(digits.length() - whole, room)), RoundingMode.HALF_EVEN);
    return write(shownDigits(number), floating < 0, number);
  }

  /**
   * A character for each digit of the template: a space for a leading zero, and _ for a dropped
   * one.
   */
  private String shownDigits(BigDecimal number) {
    String all = number.abs().toPlainString().replace(".", "");
    int used = whole + number.scale();
    String dropped = "_".repeat(digits.length() - used);
    if (all.length() > used) {
      return "#".repeat(used) + dropped;
    }
    StringBuilder shown =
        new StringBuilder("0".repeat(used - all.length())).append(all).append(dropped);
    for (int i = used - 1; compact && i >= whole && isIdleZero(shown, i); i--) {
      shown.setCharAt(i, '_');
    }
    // Some digit is shown, even of 0.
    boolean hasFraction = number.scale() > 0 && shown.charAt(whole) != '_';
    for (int i = 0; i < (hasFraction ? whole : whole - 1) && isIdleZero(shown, i); i++) {
      shown.setCharAt(i, ' ');
    }
    return shown.toString();
  }

  private boolean isIdleZero(CharSequence shown, int position) {
    return shown.charAt(position) == '0' && digits.charAt(position) == '9';
  }

  private String write(String shown, boolean negative, BigDecimal number) {
    String blank = compact ? "" : " ";
    int signAt = parts.indexOf("S");
    boolean signLeads =
        signAt >= 0 && parts.subList(0, signAt).stream().noneMatch(part -> part.matches("[09.]"));
    StringBuilder text = new StringBuilder();
    boolean begun = false;
    int next = 0;
    for (String part : parts) {
      boolean isDigit = part.equals("0") || part.equals("9");
      char digit = isDigit ? shown.charAt(next++) : '.';
      if (!begun && (isDigit || part.equals(".")) && digit != ' ') {
        begun = true;
        text.append(
            signAt < 0 ? plainSign(negative, blank) : !signLeads ? "" : negative ? "-" : "+");
      }
      text.append(
          switch (part) {
            case "0", "9" -> digit == ' ' ? blank : digit == '_' ? "" : String.valueOf(digit);
            case "." ->
                number.scale() > 0 || (shown.startsWith("#") && whole < digits.length()) ? "." : "";
            case ",", "G" -> begun ? "," : blank;
            case "L" -> " ";
            case "MI" -> negative ? "-" : blank;
            case "PL" -> negative ? blank : "+";
            case "SG" -> negative ? "-" : "+";
            case "TH", "th" ->
                shown.startsWith("#") || negative || parts.contains(".")
                    ? ""
                    : suffix(part, number);
            case "S", "PR", "FM" -> "";
            default -> part.substring(1);
          });
      if (isDigit && next == shown.length()) {
        text.append(signAt >= 0 && !signLeads ? negative ? "-" : "+" : "");
        text.append(parts.contains("PR") ? negative ? ">" : blank : "");
      }
    }
    return text.toString();
  }

  private String plainSign(boolean negative, String blank) {
    if (parts.contains("MI") || parts.contains("SG")) {
      return "";
    }
    return !negative ? blank : parts.contains("PR") ? "<" : "-";
  }

  private static String suffix(String pattern, BigDecimal number) {
    String suffix = TemplateWriter.ordinal(number.remainder(BigDecimal.valueOf(100)).longValue());
    return pattern.equals("TH") ? suffix.toUpperCase(Locale.ROOT) : suffix;
  }
}
