package io.rollcall.internal.catalog.store;

import io.rollcall.internal.catalog.Gap;
import io.rollcall.internal.catalog.KeptQuery;
import io.rollcall.internal.catalog.SchemaName;
import io.rollcall.internal.catalog.Settings;
import io.rollcall.internal.catalog.TimeSpan;
import io.rollcall.internal.catalog.Timeline;
import io.rollcall.internal.catalog.store.format.StoredGap;
import io.rollcall.internal.catalog.store.format.StoredQuery;
import io.rollcall.internal.catalog.store.format.StoredSpan;
import io.rollcall.internal.catalog.store.format.StoredTimeline;
import io.rollcall.internal.protocol.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Timelines, and the queries and spans in them, to and from the messages of definition.proto. */
final class Timelines {
  private Timelines() {}

  static StoredTimeline encode(Timeline timeline) {
    StoredTimeline.Builder stored =
        StoredTimeline.newBuilder()
            .setKeep(timeline.keep() == null ? 0 : timeline.keep().toMillis())
            .setMaxBytes(timeline.maxBytes());
    Timeline.Schedule schedule = timeline.schedule();
    if (schedule != null) {
      stored.setEvery(schedule.every().toMillis()).setQuery(encode(schedule.query()));
    }
    for (Gap gap : timeline.gaps()) {
      stored.addGaps(
          StoredGap.newBuilder()
              .setCause(gap.cause().name())
              .setNode(gap.node())
              .setSpan(encode(gap.span())));
    }
    return stored.build();
  }

  static StoredQuery encode(KeptQuery query) {
    StoredQuery.Builder stored =
        StoredQuery.newBuilder()
            .setSql(query.sql())
            .setCatalog(query.path().catalog())
            .setSchema(query.path().schema());
    query
        .settings()
        .changed()
        .forEach((setting, value) -> stored.putSettings(setting.key(), value));
    return (query.creator() == null ? stored : stored.setCreator(query.creator())).build();
  }

  static StoredSpan encode(TimeSpan span) {
    return StoredSpan.newBuilder()
        .setFirst(span.first().toEpochMilli())
        .setLast(span.last().toEpochMilli())
        .build();
  }

  static Timeline decode(StoredTimeline stored) {
    return new Timeline(
        stored.hasQuery()
            ? new Timeline.Schedule(Duration.ofMillis(stored.getEvery()), decode(stored.getQuery()))
            : null,
        stored.getKeep() == 0 ? null : Duration.ofMillis(stored.getKeep()),
        stored.getMaxBytes(),
        stored.getGapsList().stream()
            .map(
                gap ->
                    new Gap(
                        Gap.Cause.valueOf(gap.getCause()), gap.getNode(), decode(gap.getSpan())))
            .toList());
  }

  static KeptQuery decode(StoredQuery stored) {
    Map<Setting, String> settings = new HashMap<>();
    stored
        .getSettingsMap()
        .forEach((key, value) -> Setting.find(key).ifPresent(known -> settings.put(known, value)));
    return new KeptQuery(
        stored.getSql(),
        new SchemaName(stored.getCatalog(), stored.getSchema()),
        stored.hasCreator() ? stored.getCreator() : null,
        new Settings(settings));
  }

  static TimeSpan decode(StoredSpan span) {
    return new TimeSpan(
        Instant.ofEpochMilli(span.getFirst()), Instant.ofEpochMilli(span.getLast()));
  }
}
