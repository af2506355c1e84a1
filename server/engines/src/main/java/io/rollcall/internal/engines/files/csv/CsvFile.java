package io.rollcall.internal.engines.files.csv;

import static io.rollcall.internal.engines.files.csv.CsvOptions.spell;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.engines.text.FormulaGuard;
import io.rollcall.internal.engines.text.UserText;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An open file: the names of its columns, and its rows, each of which is as wide as the table. */
final class CsvFile implements AutoCloseable {
  private final Path path;
  private final CsvOptions options;
  private final Layout layout;
  private final Records records;
  private final Deque<Row> ahead = new ArrayDeque<>();
  private final @Nullable Row header;
  private final List<String> names = new ArrayList<>();
  private final int width;
  private final int footer;
  private final String nullText;
  private final boolean guarded;

  /** Whether each row, though not the header, ends in a separator. */
  private final boolean trailingSeparator;

  CsvFile(Path path, CsvOptions options, TableDescriptor table) {
    this.path = path;
    this.options = options;
    footer = options.footer();
    nullText = options.nullText();
    guarded = options.escapesFormulas(path);
    try {
      layout = Layout.of(path, options, table);
      records = Records.open(path, options.encoding(), layout.syntax(), layout.linesBefore());
    } catch (IOException e) {
      throw Records.unreadable(path, e);
    }
    if (options.keepsEmptyRows(path) && !layout.sample().isEmpty()) {
      records.keepEmpty(layout.sample().get(0).width());
    }
    Row first;
    try {
      first = decoded(records.next());
    } catch (RuntimeException e) {
      records.close();
      throw e;
    }
    header = options.hasHeader() ? first : null;
    width = first == null ? 0 : first.width();
    if (first != null) {
      name(first);
      ahead.addAll(header == null ? List.of(first) : List.of());
    }
    trailingSeparator =
        layout.sample().size() > 2
            && layout.sample().stream()
                .skip(1)
                .allMatch(row -> row.width() == width + 1 && !row.isFilled(width));
  }

  /** A column without a name gets one from its position; those at the end are no columns. */
  private void name(Row first) {
    int count = width;
    while (header != null && count > 1 && !first.isFilled(count - 1)) {
      count--;
    }
    Set<String> taken = new HashSet<>();
    for (int field = 0; field < count; field++) {
      String given =
          header != null && first.isFilled(field) ? first.trimmed(field) : "column" + (field + 1);
      String base = guarded ? FormulaGuard.remove(given) : given;
      String name = base;
      for (int number = 2; !taken.add(Names.fold(name)); number++) {
        name = base + "_" + number;
      }
      names.add(name);
    }
  }

  Layout layout() {
    return layout;
  }

  /** None for an empty file. */
  List<String> names() {
    return names;
  }

  @Nullable Row header() {
    return header;
  }

  Place placeOf(Row row) {
    return new Place(path, row.line());
  }

  /** The first row so far that was left out, though it could be a row of NULLs. */
  Optional<Place> firstEmptyRow() {
    return records.firstEmpty(width).map(line -> new Place(path, line));
  }

  /** The field of each of these columns. */
  int[] fieldsOf(List<Column> columns) {
    Place top = new Place(path, header == null ? layout.linesBefore() + 1 : header.line());
    if (!options.matchesByName()) {
      if (!names.isEmpty() && names.size() != columns.size()) {
        throw top.error("the file has %d columns, and the table %d", names.size(), columns.size());
      }
      return IntStream.range(0, columns.size()).toArray();
    }
    List<String> folded = names.stream().map(Names::fold).toList();
    int[] fields =
        columns.stream().mapToInt(column -> folded.indexOf(Names.fold(column.name()))).toArray();
    for (int c = 0; c < fields.length; c++) {
      if (fields[c] < 0 && !names.isEmpty()) {
        throw top.error(
            "the header has no column %s, only %.200s; to match columns by position add %s",
            columns.get(c).name(), String.join(", ", names), spell(CsvOptions.BY_NAME, false));
      }
    }
    return fields;
  }

  @Nullable Row next() {
    while (ahead.size() <= footer) {
      Row row = records.next();
      if (row == null) {
        return null;
      }
      ahead.add(row);
    }
    return checked(requireNonNull(decoded(ahead.remove())));
  }

  private @Nullable Row decoded(@Nullable Row row) {
    for (int field = 0; row != null && field < row.width(); field++) {
      if (row.fields().get(field).indexOf(UserText.UNDECODED) >= 0) {
        throw placeOf(row)
            .error(
                "the text is not valid %s; name the file's encoding, such as %s for Excel on Western Windows",
                options.encoding(), spell(CsvOptions.ENCODING, "windows-1252"));
      }
    }
    return row;
  }

  private Row checked(Row row) {
    if (row.width() != width && !(trailingSeparator && row.width() == width + 1)) {
      throw placeOf(row)
          .error(
              "the row has %d fields, but the first has %d; %s", row.width(), width, remedy(row));
    }
    for (int field = names.size(); field < row.width(); field++) {
      if (row.isFilled(field)) {
        throw placeOf(row)
            .error(
                "field %d holds '%.60s', but has no name in the header; if the header is a lower line, add %s",
                field + 1, row.fields().get(field), spell(CsvOptions.SKIP, row.line() - 1));
      }
    }
    if (header != null && width > 1 && row.fields().equals(header.fields())) {
      throw placeOf(row).error("the header is repeated; put joined files into a folder instead");
    }
    return row;
  }

  private String remedy(Row row) {
    if (row.width() > width) {
      return "a value that holds the separator needs quotes, and lines above the header need the option 'skip'";
    }
    Row following = ahead.isEmpty() ? records.next() : ahead.element();
    if (following != null && following.width() == width) {
      return "a missing value needs its separator, and a value with a line break needs quotes";
    }
    return "lines below the table can be left out with " + spell(CsvOptions.FOOTER, footer + 1);
  }

  /**
   * Null for NULL. Quotes tell the empty text from it, except in a file that puts all its fields in
   * quotes.
   */
  @Nullable String value(Row row, int field) {
    String text = row.fields().get(field);
    boolean quoted = row.quoted().get(field);
    if (!quoted && layout.syntax().trim()) {
      text = row.trimmed(field);
    }
    if ((text.isEmpty() || text.equals(nullText))
        && (!quoted || (header != null && header.isAllQuoted() && row.isAllQuoted()))) {
      return text.equals(nullText) ? null : text;
    }
    return guarded ? FormulaGuard.remove(text) : text;
  }

  @Override
  public void close() {
    records.close();
  }
}
