package io.rollcall.internal.executor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.executor.time.Zone;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZoneTest {
  private static final Instant END = Instant.parse("2110-01-01T00:00:00Z");

  @Test
  void rulesThatTravelledAgreeWithTheJdkAroundEveryChangeOfEveryZone() {
    for (String name : ZoneId.getAvailableZoneIds()) {
      ZoneId id = ZoneId.of(name);
      Zone zone = Zone.read(Zone.of(id).toString());
      ZoneOffsetTransition change =
          id.getRules().nextTransition(Instant.parse("1900-01-01T00:00:00Z"));
      for (;
          change != null && change.getInstant().isBefore(END);
          change = id.getRules().nextTransition(change.getInstant())) {
        for (long away : new long[] {-7_200_000, -1, 0, 1_800_000, 7_200_000}) {
          Instant at = change.getInstant().plusMillis(away);
          LocalDateTime digits = LocalDateTime.ofInstant(at, change.getOffsetBefore());
          long[] ours = {
            zone.offsetAt(at.toEpochMilli()),
            zone.toMoment(digits.toInstant(ZoneOffset.UTC).toEpochMilli())
          };
          long[] jdk = {
            id.getRules().getOffset(at).getTotalSeconds(),
            digits.atZone(id).withLaterOffsetAtOverlap().toInstant().toEpochMilli()
          };
          if (ours[0] != jdk[0] || ours[1] != jdk[1]) {
            assertThat(ours).as("%s at %s", name, at).isEqualTo(jdk);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Europe/Berlin", "x|99999|||", "x|0|1||", "x|0||13 1 7 0 0 3600|"})
  void malformedRulesAreRefused(String rules) {
    assertThatThrownBy(() -> Zone.read(rules)).hasMessageContaining("malformed");
  }
}
