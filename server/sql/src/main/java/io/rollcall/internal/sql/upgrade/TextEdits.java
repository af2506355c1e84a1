package io.rollcall.internal.sql.upgrade;

import io.rollcall.internal.sql.text.Positions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Changes to the text of a query, by the places of its parts. One change may lie within another.
 */
final class TextEdits {
  private final String sql;
  private final List<Edit> edits = new ArrayList<>();
  private final Set<List<Object>> made = new HashSet<>();

  private record Span(int start, int end) {
    boolean holds(Span other) {
      return start <= other.start && other.end <= end;
    }
  }

  private record Edit(Span span, UnaryOperator<String> change) {}

  TextEdits(String sql) {
    this.sql = sql;
  }

  /** Puts a part into a template, at each {@code #}. */
  void wrap(SqlNode part, String template) {
    change(part, template, text -> template.replace("#", text));
  }

  /**
   * The change gets the part's text with all later changes to it and within it. The parser repeats
   * some parts, so one with the same name is made once.
   */
  void change(SqlNode part, String name, UnaryOperator<String> change) {
    if (made.add(List.of(spanOf(part), name))) {
      edits.add(new Edit(spanOf(part), change));
    }
  }

  /** Adds text behind a part, and behind all that changes make of it. */
  void append(SqlNode part, String text) {
    if (made.add(List.of(spanOf(part), text))) {
      edits.add(0, new Edit(spanOf(part), changed -> changed + text));
    }
  }

  boolean touch(SqlNode part) {
    Span span = spanOf(part);
    return edits.stream().anyMatch(edit -> span.holds(edit.span));
  }

  String written(SqlNode part) {
    Span span = spanOf(part);
    return sql.substring(span.start, span.end);
  }

  /** For use within a change, once all are known. */
  String changed(SqlNode part) {
    return apply(spanOf(part), edits);
  }

  String result() {
    edits.sort(
        Comparator.<Edit>comparingInt(edit -> edit.span.start)
            .thenComparingInt(edit -> -edit.span.end));
    return apply(new Span(0, sql.length()), edits);
  }

  private String apply(Span span, List<Edit> sorted) {
    StringBuilder text = new StringBuilder();
    int copied = span.start;
    for (int i = 0; i < sorted.size(); i++) {
      Edit edit = sorted.get(i);
      if (edit.span.start >= copied && span.holds(edit.span)) {
        text.append(sql, copied, edit.span.start)
            .append(edit.change.apply(apply(edit.span, sorted.subList(i + 1, sorted.size()))));
        copied = edit.span.end;
      }
    }
    return text.append(sql, copied, span.end).toString();
  }

  private Span spanOf(SqlNode part) {
    SqlParserPos place = part.getParserPosition();
    int start = Positions.start(sql, place);
    return new Span(start, start + Positions.textAt(sql, place).length());
  }
}
