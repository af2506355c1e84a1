package io.rollcall.internal.gateway.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.internal.protocol.TableFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConfigFileTest {
  @TempDir Path folder;

  private TableFilter rules(String... rules) {
    return ConfigFile.rules(List.of(rules), folder, false);
  }

  @Test
  void aFileInsertsItsRulesOneLevelDeep() throws IOException {
    Files.writeString(
        folder.resolve("a"), "\uFEFFshop.*\r\n\r\n# scratch\r\n !shop.tmp* \r\n", UTF_16LE);
    Files.writeString(folder.resolve("b"), "shop.*\n@a\n");
    assertThat(rules("@a", "shop.tmp_keep"))
        .isEqualTo(rules("shop.*", "!shop.tmp*", "shop.tmp_keep"));
    assertThatThrownBy(() -> rules("@b"))
        .hasMessageContainingAll(folder.resolve("b") + ", line 2", "'@a'");
    assertThatThrownBy(() -> rules("@c")).hasMessageContainingAll("'@c'", "does not exist");
  }

  @Test
  void aFileInAnotherEncodingIsRefusedAtItsLine() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "*.*\n!café.*\n", ISO_8859_1);
    assertThatThrownBy(() -> rules("@a")).hasMessageContaining("line 2: this is not UTF-8");
    Files.writeString(file, "[defaults]\n", UTF_16LE);
    assertThatThrownBy(() -> ConfigFile.parse(file, Map.of()))
        .hasMessageContaining("line 1: this is not UTF-8");
  }
}
