package io.rollcall.tck.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.catalog.store.Store;
import io.rollcall.tck.harness.DatabaseServer;
import io.rollcall.tck.harness.Databases;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PostgresStoreIT extends StoreSuite {
  private DatabaseServer postgres;
  private String url;

  @Override
  Rig open() throws SQLException {
    postgres = Databases.postgres();
    if (url == null) {
      url = postgres.url(postgres.createDatabase());
    }
    return new Rig(folder, url, DatabaseServer.USER, postgres.password());
  }

  private Store store(String address) {
    return Store.inPostgres(address, DatabaseServer.USER, postgres.password());
  }

  @Test
  void serversThatStartTogetherMakeTheStoreOnce() throws SQLException {
    String empty = postgres.url(postgres.createDatabase());
    List<CompletableFuture<Store>> starts =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> store(empty), task -> new Thread(task).start()))
            .limit(4)
            .toList();
    for (CompletableFuture<Store> start : starts) {
      try (Store store = start.join()) {
        assertThat(store.schemas().join()).containsExactly("public");
      }
    }
  }

  @Test
  void aNewerStoreIsRefused() throws SQLException {
    rig.tamper("UPDATE rollcall_format SET version = 99");
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThatThrownBy(() -> store(url)).hasMessageContainingAll("format 99", "newer Rollcall");
    }
  }

  @Test
  void anErrorHoldsNoPassword() {
    assertThatThrownBy(() -> Store.inPostgres(url + "?password=hunter2", DatabaseServer.USER, null))
        .hasMessageContainingAll("127.0.0.1:" + postgres.port(), "authentication failed")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
    assertThatThrownBy(() -> store(url.replace("//", "//ada:hunter2@")))
        .hasMessageContaining("must have the form")
        .hasMessageNotContaining("hunter2");
  }
}
