package io.rollcall.tck.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class JooqIT {
  @Test
  void itBrowsesAndRunsAStatementWithParameters() throws SQLException {
    try (Connection connection = Served.connect("")) {
      DSLContext db = DSL.using(connection, SQLDialect.POSTGRES);
      Table<?> orders =
          db.meta()
              .filterSchemas(schema -> schema.getName().equals("app"))
              .getTables("orders")
              .get(0);
      Field<Long> id = orders.field("id", Long.class);
      Field<OffsetDateTime> placedAt = orders.field("placed_at", OffsetDateTime.class);
      assertThat(
              db.select(id)
                  .from(orders)
                  .where(
                      placedAt.gt(OffsetDateTime.parse("2026-03-01T13:00:30+01:00")), id.in(1L, 2L))
                  .orderBy(id)
                  .limit(5)
                  .fetch(id))
          .containsExactly(2L);
    }
  }
}
