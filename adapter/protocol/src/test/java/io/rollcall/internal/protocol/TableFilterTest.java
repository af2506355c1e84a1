package io.rollcall.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TableFilterTest {
  private static TableFilter filter(String rules) {
    return TableFilter.parse(TableFilter.split(rules));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop.orders                    | shop    | orders  | true
          shop.orders                    | shop    | orders2 | false
          shop.orders                    | SHOP    | Orders  | true
          !shop.tmp                      | shop    | orders  | false
          !shop.tmp                      | shop    | tmp     | false
          *.*; !shop.tmp_*               | shop    | tmp_1   | false
          *.*; !shop.tmp_*               | shop    | tmpx    | true
          !shop.tmp_*; *.*               | shop    | tmp_1   | true
          app.*; !app.log*; app.login    | app     | login   | true
          app.*; !app.log*; app.login    | app     | users   | true
          app.*; !app.log*; app.login    | app     | logs    | false
          n?.t                           | n1      | t       | true
          n?.t                           | n😀     | t       | true
          n?.t                           | nß      | t       | true
          n?.t                           | n       | t       | false
          n?.t                           | n12     | t       | false
          s[0-3x].t[!0-3]                | s2      | t7      | true
          s[0-3x].t[!0-3]                | sx      | ta      | true
          s[0-3x].t[!0-3]                | SX      | TA      | true
          s[0-3x].t[!0-3]                | s4      | t7      | false
          s[0-3x].t[!0-3]                | s2      | t2      | false
          a.[!A-C]                       | a       | b       | false
          a.[^b]                         | a       | ^       | true
          a.[^b]                         | a       | c       | false
          a.[x-]                         | a       | -       | true
          a.[.;\\]]                      | a       | ]       | true
          my\\-app.*                     | my-app  | t       | true
          a.\\*                          | a       | b       | false
          a.*x*y                         | a       | xxyxy   | true
          a.*x*y                         | a       | xxyx    | false
          a.$é_1                         | a       | $É_1    | true
          a.straße                       | a       | STRASSE | true
          a.strasse                      | a       | Straße  | true
          "a.b"."c*"                     | a.b     | c*      | true
          "a.b"."c*"                     | a.b     | cd      | false
          "a""b".`c``;d`                 | A"B     | c`;d    | true
          /ord/./^t\\d+$/                | records | t12     | true
          /ord/./^t\\d+$/                | RECORDS | T12     | true
          /ord/./^t\\d+$/                | records | t12x    | false
          a./^x\\/[[:digit:]]{2,3};$/    | a       | x/12;   | true
          ; # a "comment; a.b ;          | a       | b       | true
          """)
  void decides(String rules, String schema, String table, boolean admitted) {
    assertThat(filter(rules).admits(schema, table)).isEqualTo(admitted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          orders                        | 7 | a dot and a table pattern
          a.                            | 3 | a pattern is missing
          .t                            | 1 | a pattern is missing
          "ab"*.t                       | 5 | closing mark
          a.t[]                         | 4 | empty
          a.t[!]                        | 4 | empty
          a.t[a                         | 4 | not closed
          a.t[z-a]                      | 5 | backwards
          a.t\\d                        | 4 | backslash
          a.t\\                         | 4 | backslash
          ! a.t                         | 2 | backslash
          my-app.*                      | 3 | backslash
          a.b.c                         | 4 | schema.table
          a."b                          | 3 | not closed
          a.""                          | 3 | empty
          a./b                          | 3 | no closing
          a.//                          | 3 | empty
          a./(/                         | 3 | invalid
          a./(b)\\1/                    | 3 | invalid
          a./((b{999}){999}){999}/      | 3 | too large
          a./(b?){1000}(c?)/            | 3 | too large
          a./[\\x{100}-\\x{2000}]/      | 3 | U+1C80
          a./\\x{1c83}/                 | 3 | U+1C80
          a./[!-\\ᴀ]/                   | 3 | U+1C80
          @rules.txt                    | 1 | configuration
          """)
  void anErrorShowsTheRuleAndThePlace(String rule, int place, String cause) {
    assertThatThrownBy(() -> TableFilter.parse(List.of(rule)))
        .isInstanceOf(RollcallException.class)
        .hasMessageContainingAll("'" + rule + "'", "at character " + place + ":", cause);
  }

  @Test
  void noRulesAdmitNothing() {
    assertThat(TableFilter.parse(List.of("", " # none")).admits("a", "b")).isFalse();
  }

  @Test
  void aSchemaIsListedUnlessNoneOfItsTablesCanBeAdmitted() {
    assertThat(filter("*.*; !logs.*").mayAdmitSchema("logs")).isFalse();
    assertThat(filter("*.*; !logs.*").mayAdmitSchema("app")).isTrue();
    assertThat(filter("*.*; !logs.a*").mayAdmitSchema("logs")).isTrue();
    assertThat(filter("!logs.*; logs.audit").mayAdmitSchema("logs")).isTrue();
    assertThat(filter("app.*").mayAdmitSchema("logs")).isFalse();
  }

  @Test
  void aRuleWithoutACatalogMeansOurOwn() {
    TableFilter rules = TableFilter.parseWithCatalogs(List.of("*.*", "s*.public.a", "!stock.*.*"));
    assertThat(rules.admits("ROLLCALL", "app", "carts")).isTrue();
    assertThat(rules.admits("shop", "public", "a")).isTrue();
    assertThat(rules.admits("shop", "public", "b")).isFalse();
    assertThat(List.of("shop", "stock", "crm"))
        .filteredOn(rules::mayAdmitCatalog)
        .containsOnly("shop");
    assertThat(TableFilter.ALL.admits("any", "thing", "at all")).isTrue();
  }

  @Test
  void aCharacterFromAWordProcessorIsNamed() {
    assertThatThrownBy(() -> filter("!shop.tmp_*\u00A0"))
        .hasMessageContaining("12: U+00A0 NO-BREAK SPACE");
    assertThatThrownBy(() -> filter("!“shop”.*"))
        .hasMessageContaining("LEFT DOUBLE QUOTATION MARK");
    assertThat(filter("s.a\\\u00A0b").admits("s", "a\u00A0b")).isTrue();
  }

  @Test
  void patternsThatWouldBacktrackForEverAreAnswered() {
    String name = "a".repeat(1000) + "!";
    assertThat(filter("s./^(a+)+$/").admits("s", name)).isFalse();
    assertThat(filter("s./^(.*a){30}$/").admits("s", name)).isFalse();
    assertThat(filter("s." + "*a".repeat(40) + "b").admits("s", name)).isFalse();
  }
}
