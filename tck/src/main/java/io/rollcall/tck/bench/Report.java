package io.rollcall.tck.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One suite's figures, in Markdown. They are printed as they come. */
final class Report {
  private final String suite;
  private final String command;
  private final double loadBefore = Machine.load();
  private final long started = System.nanoTime();
  private final List<String> lines = new ArrayList<>();
  private final List<List<String>> figures = new ArrayList<>();
  private @Nullable Chart chart;

  private Report(String suite, String command) {
    this.suite = suite;
    this.command = command;
  }

  static Report begin(String suite, Set<Peer> peers) {
    String command =
        "./rollcall bench " + suite + (peers.isEmpty() ? "" : " --peers " + Peer.names(peers));
    progress("Starting the suite " + suite);
    return new Report(suite, command);
  }

  static void progress(String step) {
    System.err.println(step + "...");
  }

  /** Three significant digits, and all those before the point. */
  static String number(double value) {
    double size = Math.abs(value);
    int decimals = size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  void paragraph(String text) {
    add("");
    add(text);
  }

  void table(List<String> headings) {
    add("");
    row(headings);
    add("|---".repeat(headings.size()) + "|");
  }

  void row(List<?> cells) {
    add(cells.stream().map(String::valueOf).collect(Collectors.joining(" | ", "| ", " |")));
  }

  /** For the table of ratios and results at the end. */
  void figure(String what, double figure) {
    figures.add(List.of(what, number(figure)));
  }

  void chart(Chart drawn) {
    chart = drawn;
  }

  /** Called once the suite's processes are gone, so that the load is that of other work. */
  void end() {
    long seconds = Duration.ofNanos(System.nanoTime() - started).toSeconds();
    if (!figures.isEmpty()) {
      table(List.of("Measure", "Figure"));
      figures.forEach(this::row);
    }
    paragraph(
        String.format(
            Locale.ROOT,
            "`%s` took %d s on %s. Other work used %.0f%% of the cores just before, and %.0f%% just after.",
            command,
            seconds,
            Machine.describe(),
            100 * loadBefore,
            100 * Machine.load()));
  }

  /** Replaces what stands between the suite's two marks, or adds it at the end with them. */
  void writeInto(Path page) throws IOException {
    String opening = "<!-- bench " + suite + " -->\n";
    String closing = "<!-- end of bench " + suite + " -->\n";
    String block = String.join("\n", lines) + "\n\n";
    if (chart != null) {
      String name = page.getFileName().toString().replaceFirst("\\.md$", "") + "-" + suite + ".svg";
      Files.writeString(page.resolveSibling(name), chart.svg());
      block = "\n![" + chart.title() + "](" + name + ")\n" + block;
    }
    String text = Files.exists(page) ? Files.readString(page) : "";
    int from = text.indexOf(opening);
    int to = text.indexOf(closing, Math.max(from, 0));
    Files.writeString(
        page,
        from < 0 || to < 0
            ? text + "\n" + opening + block + closing
            : text.substring(0, from) + opening + block + text.substring(to));
  }

  private void add(String line) {
    lines.add(line);
    System.out.println(line);
  }
}
