package io.rollcall.internal.gateway.status;

import com.google.common.html.HtmlEscapers;
import io.rollcall.internal.sql.ResultColumn;
import java.util.List;
import java.util.Map;

/** Writes the status page. Every text passes through {@link #escape}. */
final class StatusHtml {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Rollcall: %1$s</title>
      <link rel="icon" href="data:,">
      <link rel="stylesheet" href="status.css">
      <script src="status.js" defer></script>
      </head>
      <body>
      <header>
      <h1>Rollcall <small>%1$s, version %2$s</small></h1>
      <dl>
      <dt>JDBC URL</dt>
      <dd><code id="url">%3$s</code> <button id="copy" type="button">Copy</button></dd>
      <dt>Driver</dt>
      <dd><a href="rollcall-driver.jar">rollcall-driver.jar</a>, class <code>io.rollcall.jdbc.RollcallDriver</code></dd>
      </dl>
      </header>
      <main>
      %4$s</main>
      </body>
      </html>
      """;

  private StatusHtml() {}

  @SuppressWarnings("InlineFormatString")
  static String page(
      String serverId, String version, String url, Map<Section, Section.Content> sections) {
    StringBuilder html = new StringBuilder();
    sections.forEach((section, content) -> appendSection(html, section, content));
    return PAGE.formatted(escape(serverId), escape(version), escape(url), html);
  }

  private static void appendSection(StringBuilder html, Section section, Section.Content content) {
    html.append("<section>\n<h2>").append(escape(section.title())).append("</h2>\n");
    content
        .notes()
        .forEach(note -> html.append("<p class=\"note\">").append(escape(note)).append("</p>\n"));
    if (!content.rows().isEmpty()) {
      html.append("<div><table>\n<tr>");
      content.columns().forEach(column -> appendCell(html, "th", column, column.label()));
      html.append("</tr>\n");
      for (List<String> row : content.rows()) {
        html.append("<tr>");
        for (int index = 0; index < row.size(); index++) {
          appendCell(html, "td", content.columns().get(index), row.get(index));
        }
        html.append("</tr>\n");
      }
      html.append("</table></div>\n");
    } else if (!content.columns().isEmpty()) {
      html.append("<p>").append(escape(section.whenEmpty())).append("</p>\n");
    }
    html.append("</section>\n");
  }

  private static void appendCell(StringBuilder html, String tag, ResultColumn column, String text) {
    String style =
        switch (column.label()) {
          case "State" -> tag.equals("td") ? "state " + text : "";
          case "Statement", "Remarks", "Labels" -> "prose";
          default -> column.type().kind().isNumeric() ? "number" : "";
        };
    html.append('<').append(tag).append(style.isEmpty() ? "" : " class=\"" + escape(style) + '"');
    html.append('>').append(escape(text)).append("</").append(tag).append('>');
  }

  private static String escape(String text) {
    return HtmlEscapers.htmlEscaper().escape(text);
  }
}
