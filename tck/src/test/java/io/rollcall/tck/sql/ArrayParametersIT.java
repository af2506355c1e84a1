package io.rollcall.tck.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Arrays and JSON that a program binds. */
class ArrayParametersIT {
  record Item(int id, String name, String tags) {}

  @Test
  void boundArraysAndTextsWorkWhereverAnArrayOrJsonStands() throws SQLException {
    try (Fleet fleet = new Fleet()) {
      fleet
          .node("a")
          .publish(
              "items",
              Item.class,
              () -> List.of(new Item(1, "a,b", "{\"k\": 1}"), new Item(2, "c", "{}")));
      fleet.node("b").publish("items", Item.class, () -> List.of(new Item(3, null, "{\"k\": 3}")));
      fleet.awaitTables();
      for (boolean pushDown : List.of(true, false)) {
        try (Connection connection = fleet.connect(pushDown)) {
          Object numbers = connection.createArrayOf("bigint", new Long[] {1L, 3L, 5_000_000_000L});
          Object words = connection.createArrayOf("text", new String[] {"a,b", "b", null});
          assertThat(ids(connection, "id = ANY (?)", numbers)).containsExactly("1", "3");
          assertThat(ids(connection, "id <> ALL (?)", numbers)).containsExactly("2");
          assertThat(ids(connection, "name = ANY (?)", words)).containsExactly("1");
          assertThat(ids(connection, "node_id = ANY (?)", words)).containsExactly("3");
          assertThat(ids(connection, "string_to_array(name, ',') && ?", words))
              .containsExactly("1");
          assertThat(ids(connection, "id = ANY (?)", "{2}")).containsExactly("2");
          assertThat(ids(connection, "id = ANY (?)", null)).isEmpty();
          assertThat(ids(connection, "? = ANY (string_to_array(name, ','))", "c"))
              .containsExactly("2");
          assertThat(ids(connection, "tags @> ?", "{\"k\": 3}")).containsExactly("3");
          assertThat(ids(connection, "tags ->> ? = '1'", "k")).containsExactly("1");
          assertThat(ids(connection, "name LIKE ?", "a\\,_")).containsExactly("1");
        }
      }
    }
  }

  private static List<String> ids(Connection connection, String condition, Object value)
      throws SQLException {
    return Answer.of(connection, "SELECT id FROM items WHERE " + condition + " ORDER BY id", value)
        .lines();
  }
}
