package io.rollcall.internal.engines.files.csv;

import static io.rollcall.internal.engines.files.csv.CsvOptions.spell;

import io.rollcall.internal.catalog.TableDescriptor;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The shape of one file, found from its beginning.
 *
 * @param linesBefore the lines above the table
 * @param sample the table's first rows, its header included; none for an empty file
 */
record Layout(Records.Syntax syntax, long linesBefore, List<Row> sample) {
  private static final int SAMPLE_CHARACTERS = 1 << 18;
  private static final int SAMPLE_ROWS = 100;
  private static final String DELIMITERS = ",;\t|";

  /** The first line by which Excel is told the separator. */
  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("(?i)\"?sep=([^\"\\w\\r\\n])\"?\\R");

  static Layout of(Path file, CsvOptions options, TableDescriptor table) throws IOException {
    int skipped = options.skip().orElse(0);
    String start = start(file, options, skipped);
    Optional<Character> told = options.delimiter();
    Matcher separatorLine = SEPARATOR_LINE.matcher(start);
    if (separatorLine.lookingAt()) {
      told = told.or(() -> Optional.of(separatorLine.group(1).charAt(0)));
      start = start.substring(separatorLine.end());
      skipped++;
    }
    Layout layout =
        told.isPresent()
            ? split(file, start, skipped, told.get(), options)
            : best(file, start, skipped, options);
    return options.has(CsvOptions.SKIP) || !options.hasHeader()
        ? layout
        : layout.belowTitle(file, options, table);
  }

  private static String start(Path file, CsvOptions options, int skip) throws IOException {
    StringBuilder start = new StringBuilder();
    try (BufferedReader text = new BufferedReader(Records.decode(file, options.encoding()))) {
      for (int line = 0; line < skip; line++) {
        text.readLine();
      }
      char[] buffer = new char[8192];
      for (int read = 0;
          read >= 0 && start.length() < SAMPLE_CHARACTERS;
          read = text.read(buffer)) {
        start.append(buffer, 0, read);
      }
    }
    String first = start.substring(0, Math.min(4, start.length()));
    Place place = new Place(file, skip + 1L);
    if (first.equals("PK\3\4") || first.equals("PAR1")) {
      throw place.error(
          first.equals("PAR1")
              ? "this is a Parquet file; write USING parquet"
              : "this is a workbook or a zip archive; save it as CSV");
    }
    if (first.matches("(?s)[^\0]\0[^\0]\0|\0[^\0]\0[^\0]")) {
      throw place.error(
          "this looks like UTF-16 without a byte-order mark; add %s",
          spell(CsvOptions.ENCODING, first.charAt(0) == 0 ? "UTF-16BE" : "UTF-16LE"));
    }
    return start.toString();
  }

  /** A blank after every separator of the first full row is taken for layout, not for text. */
  private static Layout split(
      Path file, String start, int skipped, char delimiter, CsvOptions options) {
    Records.Syntax syntax =
        new Records.Syntax(delimiter, options.quote(), options.trim().orElse(false));
    List<Row> rows = Records.sample(file, start, syntax, skipped, SAMPLE_ROWS);
    Optional<Row> first = rows.stream().filter(row -> row.filled() > 1).findFirst();
    if (options.trim().isEmpty()
        && options.hasHeader()
        && first.filter(Layout::isSpaced).isPresent()) {
      return split(file, start, skipped, delimiter, options.with(CsvOptions.TRIM, true));
    }
    return new Layout(syntax, skipped, rows);
  }

  private static boolean isSpaced(Row row) {
    return IntStream.range(1, row.width())
        .filter(row::isFilled)
        .allMatch(field -> row.fields().get(field).startsWith(" ") && !row.quoted().get(field));
  }

  /** The separator that splits the most rows alike. A file that none splits has one column. */
  private static Layout best(Path file, String start, int skipped, CsvOptions options) {
    List<Layout> layouts =
        DELIMITERS
            .chars()
            .filter(delimiter -> delimiter != options.quote())
            .mapToObj(delimiter -> split(file, start, skipped, (char) delimiter, options))
            .sorted(Comparator.comparingLong(Layout::agreement).reversed())
            .toList();
    Layout best = layouts.get(0);
    Layout second = layouts.get(1);
    if (best.agreement() > 0 && best.agreement() == second.agreement()) {
      throw new Place(file, best.sample.get(0).line())
          .error(
              "two characters could be the separator; add %s or %s",
              spell(CsvOptions.DELIMITER, best.syntax.delimiter()),
              spell(CsvOptions.DELIMITER, second.syntax.delimiter()));
    }
    return best;
  }

  /** How many rows have the usual width, and one more if the first is split at all. */
  private long agreement() {
    int width = usualWidth();
    long alike = width == 1 ? 0 : sample.stream().filter(row -> row.width() == width).count();
    return alike + (alike > 0 && sample.get(0).width() > 1 ? 1 : 0);
  }

  private int usualWidth() {
    Map<Integer, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
    sample.stream()
        .filter(row -> row.width() > 1)
        .forEach(row -> counts.merge(row.width(), 1, Integer::sum));
    long split = sample.stream().filter(row -> row.width() > 1).count();
    if (split == 0 || (split * 3 < sample.size() && sample.get(0).width() == 1)) {
      return 1;
    }
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  /**
   * Leaves out leading rows that are too short to be the header. That needs a second sign, an empty
   * line or labels over numbers: else "name", "Smith, Jo", "Doe, Al" would lose its first two rows.
   */
  private Layout belowTitle(Path file, CsvOptions options, TableDescriptor table)
      throws IOException {
    int width = usualWidth();
    int header = 0;
    while (header < sample.size() && isTitle(header, width)) {
      header++;
    }
    // A title as wide as the table, such as "Sales, January", shows by the one gap below it.
    boolean wide =
        header == 0
            && sample.size() > 2
            && table.indexOf(sample.get(0).trimmed(0)) < 0
            && followsGap(1)
            && !followsGap(2)
            && valueIn(sample.get(1)).isEmpty();
    header += wide ? 1 : 0;
    if (header == 0 || header == sample.size()) {
      return this;
    }
    Layout below =
        new Layout(syntax, sample.get(header).line() - 1, sample.subList(header, sample.size()));
    if ((wide || !followsGap(header)) && !below.labelsValues()) {
      throw new Place(file, sample.get(0).line())
          .error(
              "this row %s those below it; if it is a title add %s, and if it is the header %s %s",
              wide ? "stands apart from" : "is shorter than",
              spell(CsvOptions.SKIP, below.linesBefore),
              wide ? "add" : "of a single column name a character that the file lacks, as in",
              wide ? spell(CsvOptions.SKIP, 0) : spell(CsvOptions.DELIMITER, '\t'));
    }
    CsvOptions found = options.with(CsvOptions.DELIMITER, syntax.delimiter());
    return of(file, found.with(CsvOptions.SKIP, below.linesBefore), table);
  }

  /** One cell; or, above an empty line, a few such as "Exported, 2024-01-31". */
  private boolean isTitle(int index, int width) {
    Row row = sample.get(index);
    int full = sample.stream().mapToInt(Row::filled).max().orElse(0);
    if (width == 1 || full == 1) {
      return false;
    }
    if (row.filled() == 1) {
      return row.isFilled(0) || width > 2;
    }
    for (int next = index + 1; next < sample.size() && sample.get(next - 1).filled() <= 2; next++) {
      if (followsGap(next) && sample.get(next).filled() > 2) {
        return true;
      }
    }
    return false;
  }

  private boolean followsGap(int index) {
    Row above = sample.get(index - 1);
    long breaks =
        above.fields().stream().mapToLong(field -> (field + ".").lines().count() - 1).sum();
    return sample.get(index).line() > above.line() + breaks + 1;
  }

  /** Whether the first row is all words, and the second has a number or a date. */
  private boolean labelsValues() {
    return sample.size() > 1
        && valueIn(sample.get(0)).isEmpty()
        && valueIn(sample.get(1)).isPresent();
  }

  /** The row's first number, date or time. */
  static Optional<String> valueIn(Row row) {
    return IntStream.range(0, row.width())
        .mapToObj(row::trimmed)
        .filter(ColumnGuess::isValue)
        .findFirst();
  }
}
