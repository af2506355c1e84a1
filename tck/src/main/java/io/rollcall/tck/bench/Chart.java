package io.rollcall.tck.bench;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Median times as groups of bars, on a logarithmic axis. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int GROUP_X = 12;
  private static final int AXIS_X = 230;
  private static final int AXIS_WIDTH = 470;
  private static final int TOP = 56;
  private static final int BAR = 15;
  private static final int GAP = 12;
  private static final String OURS = "#1f6feb";
  private static final String THEIRS = "#8c959f";

  private final String title;
  private final Map<String, Map<String, Double>> groups = new LinkedHashMap<>();

  Chart(String title) {
    this.title = title;
  }

  String title() {
    return title;
  }

  void add(String group, String contender, double millis) {
    groups.computeIfAbsent(group, first -> new LinkedHashMap<>()).put(contender, millis);
  }

  String svg() {
    DoubleSummaryStatistics logs =
        groups.values().stream()
            .flatMap(bars -> bars.values().stream())
            .mapToDouble(Math::log10)
            .summaryStatistics();
    int least = (int) Math.floor(logs.getMin() - 0.1);
    int most = (int) Math.ceil(logs.getMax());
    double decade = (double) AXIS_WIDTH / (most - least);
    long height = TOP + logs.getCount() * BAR + (long) groups.size() * GAP;
    StringBuilder svg = new StringBuilder();
    add(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='11'>",
        WIDTH,
        height);
    add(svg, "<rect width='100%%' height='100%%' fill='white'/>");
    add(svg, "<text x='%d' y='22' font-size='14'>%s</text>", GROUP_X, title);
    for (int power = least; power <= most; power++) {
      double x = AXIS_X + (power - least) * decade;
      String tick = BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString();
      add(svg, "<path d='M%.1f %dV%d' stroke='#d8dee4'/>", x, TOP - 6, height - 6);
      add(svg, "<text x='%.1f' y='%d' text-anchor='middle'>%s ms</text>", x, TOP - 10, tick);
    }
    int y = TOP;
    for (Map.Entry<String, Map<String, Double>> group : groups.entrySet()) {
      add(svg, "<text x='%d' y='%d' font-weight='bold'>%s</text>", GROUP_X, y + 11, group.getKey());
      for (Map.Entry<String, Double> bar : group.getValue().entrySet()) {
        drawBar(svg, y, (Math.log10(bar.getValue()) - least) * decade, bar);
        y += BAR;
      }
      y += GAP;
    }
    return svg + "</svg>\n";
  }

  private static void drawBar(
      StringBuilder svg, int y, double length, Map.Entry<String, Double> bar) {
    String colour = bar.getKey().startsWith(Contender.ROLLCALL) ? OURS : THEIRS;
    add(svg, "<text x='%d' y='%d' text-anchor='end'>%s</text>", AXIS_X - 6, y + 11, bar.getKey());
    add(
        svg,
        "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>",
        AXIS_X,
        y + 1,
        length,
        BAR - 3,
        colour);
    add(
        svg,
        "<text x='%.1f' y='%d'>%s</text>",
        AXIS_X + length + 4,
        y + 11,
        Report.number(bar.getValue()));
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void add(StringBuilder svg, String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
