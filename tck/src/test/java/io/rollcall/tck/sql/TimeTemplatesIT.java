package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.rollcall.tck.harness.Databases;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The templates of to_char and to_timestamp give what a real PostgreSQL gives. */
class TimeTemplatesIT {
  private static Fleet fleet;
  private static Connection ours;
  private static Connection postgres;

  @BeforeAll
  static void start() throws SQLException {
    postgres = Databases.postgres().connect(Databases.postgres().createDatabase());
    fleet = new Fleet();
    ours = fleet.connect(true);
  }

  @AfterAll
  static void stop() throws SQLException {
    postgres.close();
    ours.close();
    fleet.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "YYYY-MM-DD HH24:MI:SS.MS",
        "yyyy-mm-dd\"T\"hh24:mi:ss.us",
        "IYYY-\"W\"IW-ID WW W Q DDD D YY SSSS",
        "Month MONTH month Mon MON mon|Day DAY day Dy DY dy|",
        "FMMonth FMDD, FMYYYY FMHH12:MI am PM FMDay FMWW",
        "YYYYMMDDHH24MISS",
        "\"say \\\"DD\\\"\" \\\" 年 % {} [HH]"
      })
  void writing(String template) throws SQLException {
    Random random = new Random(1);
    List<LocalDateTime> edges =
        List.of(LocalDateTime.of(2021, 1, 3, 0, 0), LocalDateTime.of(2024, 12, 30, 12, 0));
    Stream<LocalDateTime> others =
        Stream.generate(
            () ->
                LocalDateTime.of(900, 1, 1, 0, 0)
                    .plusSeconds(random.nextLong(40_000_000_000L))
                    .plusNanos(random.nextInt(1000) * 1_000_000L));
    String times =
        Stream.concat(edges.stream(), others.limit(50))
            .map(time -> "(TIMESTAMP '" + time + "')")
            .collect(Collectors.joining(", "));
    agree("SELECT to_char(t, '" + template + "') FROM (VALUES " + times + ") AS v (t) ORDER BY t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          20240131                   | YYYYMMDD
          2024-1-3 4:05              | YYYY-MM-DD HH24:MI
          31/jan/2024:10:05:07.25 pm | DD/Mon/YYYY:HH:MI:SS.MS AM
          12:30 AM March 5, 69       | HH12:MI AM Month DD, YY
          5.3.70                     | DD.MM.YY
          2024                       | YYYY
          2024 060                   | YYYY DDD
          2020-W53-7                 | IYYY-"W"IW-ID
          """)
  void reading(String text, String template) throws SQLException {
    agree(
        "SELECT to_char(to_timestamp('%s', '%s'), 'YYYY-MM-DD HH24:MI:SS.MS')"
            .formatted(text, template));
  }

  private static void agree(String sql) throws SQLException {
    assertThat(Answer.of(ours, sql).lines())
        .isNotEmpty()
        .isEqualTo(Answer.of(postgres, sql).lines());
  }
}
