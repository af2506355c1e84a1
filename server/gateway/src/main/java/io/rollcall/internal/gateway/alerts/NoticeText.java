package io.rollcall.internal.gateway.alerts;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.rollcall.internal.catalog.Alert;
import io.rollcall.internal.catalog.Member;
import io.rollcall.internal.catalog.store.format.AlertEpisode;
import io.rollcall.internal.catalog.store.format.AlertNotice;
import io.rollcall.internal.catalog.store.format.AlertRow;
import io.rollcall.internal.gateway.config.NotifyTarget;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A notice in each of the formats. Whatever comes from a row or a name is only ever a JSON string.
 */
record NoticeText(Alert alert, AlertNotice notice, Instant now) {
  /** If no server reminds it for this long, Alertmanager lets an alert lapse. */
  private static final Duration VALID = Duration.ofMinutes(15);

  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

  String in(NotifyTarget.Format format) {
    JsonNode body =
        switch (format) {
          case ALERTMANAGER -> forAlertmanager();
          case SLACK -> forSlack();
          case JSON -> plain();
        };
    return body.toString();
  }

  private boolean hasEnded() {
    return notice.getEndedAt() != 0;
  }

  /** The labels never change, since they are what tells one alert from another there. */
  private JsonNode forAlertmanager() {
    AlertEpisode episode = notice.getEpisode();
    ArrayNode all = JsonNodeFactory.instance.arrayNode();
    ObjectNode one = all.addObject();
    one.putObject("labels").put("alertname", alert.name()).put("source", "rollcall");
    one.putObject("annotations")
        .put("summary", summary())
        .put("description", lines())
        .put("nodes", String.join(", ", episode.getNodesList()));
    one.put("startsAt", time(episode.getFiredAt()));
    one.put("endsAt", time(hasEnded() ? notice.getEndedAt() : now.plus(VALID).toEpochMilli()));
    return all;
  }

  /** Slack reads what stands in angle brackets as links and mentions, even without markdown. */
  private JsonNode forSlack() {
    String text = summary() + (hasEnded() ? "" : "\n" + lines());
    return JsonNodeFactory.instance
        .objectNode()
        .put("text", text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"))
        .put("mrkdwn", false)
        .put("unfurl_links", false)
        .put("unfurl_media", false);
  }

  private JsonNode plain() {
    AlertEpisode episode = notice.getEpisode();
    ObjectNode body =
        JsonNodeFactory.instance
            .objectNode()
            .put("alert", alert.name())
            .put("state", hasEnded() ? "resolved" : "firing")
            .put("fired_at", time(episode.getFiredAt()))
            .put("ended_at", hasEnded() ? time(notice.getEndedAt()) : null)
            .put("row_count", episode.getRowCount());
    episode.getNodesList().forEach(body.putArray("nodes")::add);
    ArrayNode rows = body.putArray("rows");
    for (AlertRow row : episode.getRowsList()) {
      ObjectNode cells = rows.addObject();
      for (int column = 0; column < episode.getColumnsCount(); column++) {
        cells.put(episode.getColumns(column), row.getCellsMap().get(column));
      }
    }
    return body;
  }

  private String summary() {
    AlertEpisode episode = notice.getEpisode();
    String where =
        episode.getNodesCount() == 0 ? "" : " on " + Member.phrase(episode.getNodesList());
    long rows = episode.getRowCount();
    String what =
        hasEnded()
            ? "is resolved" + where
            : "is firing" + where + ", with " + rows + (rows == 1 ? " row" : " rows");
    return oneLine("Alert " + alert.name() + " " + what + ".");
  }

  private String lines() {
    AlertEpisode episode = notice.getEpisode();
    return episode.getRowsList().stream()
        .map(
            row ->
                IntStream.range(0, episode.getColumnsCount())
                    .mapToObj(
                        column ->
                            episode.getColumns(column)
                                + "="
                                + row.getCellsOrDefault(column, "NULL"))
                    .collect(joining(", ")))
        .map(NoticeText::oneLine)
        .collect(joining("\n"));
  }

  private static String oneLine(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  private static String time(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }
}
