package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.gateway.pgcatalog.SystemFunctions;
import io.rollcall.internal.sql.text.Positions;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * A statement as the SQL service gets it.
 *
 * @param parameters the numbers of those that it uses
 * @param shifts by place in this text, how far from there on the source's places lie behind
 */
record Respelled(
    String sql,
    NavigableSet<Integer> parameters,
    Set<String> quotedNames,
    Script.Piece source,
    NavigableMap<Integer, Integer> shifts) {
  private static final Pattern PLACE =
      Pattern.compile(" at line ([0-9]{1,9}), column ([0-9]{1,9})");

  /** An error's sentence, and its position in the client's text: from 1, or 0 if it has none. */
  record Located(String sentence, int position) {}

  /** How many values it takes. */
  int parameterCount() {
    return parameters.isEmpty() ? 0 : parameters.last();
  }

  Located locate(String failure) {
    String sentence = SystemFunctions.shownName(failure);
    Matcher place = PLACE.matcher(sentence);
    if (!place.find()) {
      return new Located(sentence, 0);
    }
    int offset =
        Positions.start(
            sql,
            new SqlParserPos(Integer.parseInt(place.group(1)), Integer.parseInt(place.group(2))));
    Map.Entry<Integer, Integer> shift = shifts.floorEntry(offset);
    int original = source.start() + offset - (shift == null ? 0 : shift.getValue());
    return new Located(
        place.replaceFirst(""),
        source.whole().codePointCount(0, Math.max(source.start(), Math.min(original, source.end())))
            + 1);
  }
}
