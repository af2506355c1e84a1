package io.rollcall.tck.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableFilter;
import io.rollcall.jdbc.internal.ConnectionOptions;
import io.rollcall.node.internal.agent.AgentOptions;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Damaged text gives a result or an error of ours, and nothing else. {@code -Dseed} varies it. */
@Timeout(120)
class ParserFuzzIT {
  private static final int ROUNDS = 30_000;
  private static final int[] LETTERS =
      "%&=;,:/?[]!*.\"`\\@#^-+(){}|$ \n\0aZ09\u00e9\ud83d\ude00\ud800".codePoints().toArray();

  private final Random random = new Random(Long.getLong("seed", 1));

  private interface Parser {
    void parse(String text) throws Exception;
  }

  @Test
  void aUrl() {
    fuzz(
        "//a:1,[::1]:8765,b.c/rollcall/my%20app?user=u&password=p%26&tls=true&tables=a.*;!a.b&node_timeout_ms=10",
        SQLException.class,
        text -> {
          ConnectionOptions.describe(ConnectionOptions.PREFIX + text, null);
          ConnectionOptions.parse(ConnectionOptions.PREFIX + text, null);
        });
  }

  @Test
  void anAgentsOptions() {
    fuzz(
        "server=a:1;[::1],id=w,labels=a=b;c=d,memory=64m,rules=*.*;!jvm.p*,workers=2,deadline_ms=10,tls=true,token=t",
        IllegalArgumentException.class,
        text -> AgentOptions.parse(text, Map.of()));
  }

  @Test
  void filterRules() {
    fuzz(
        "*.*;!s[0-3x].t[!0-3]?;my\\-app.\"a.b\";c.`d`./^t\\d+(a|b){2}$/",
        RollcallException.class,
        text -> TableFilter.parseWithCatalogs(TableFilter.split(text)).admits("c", "d", text));
  }

  private void fuzz(String intact, Class<? extends Exception> ours, Parser parser) {
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String text = damage(intact);
      Throwable thrown = catchThrowable(() -> parser.parse(text));
      if (thrown != null) {
        // A library's exception may extend ours, as NumberFormatException does.
        assertThat(thrown).as(text).isInstanceOf(ours).hasMessageEndingWith(".");
        assertThat(thrown.getStackTrace()[0].getClassName()).as(text).startsWith("io.rollcall");
        refused++;
      }
    }
    assertThat(refused).isBetween(ROUNDS / 20, ROUNDS - ROUNDS / 20);
  }

  private String damage(String intact) {
    StringBuilder text = new StringBuilder(intact);
    for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
      int at = random.nextInt(text.length() + 1);
      int end = Math.min(text.length(), at + random.nextInt(6));
      switch (random.nextInt(3)) {
        case 0 -> text.delete(at, end);
        case 1 ->
            text.insert(at, text.substring(at, end).repeat(random.nextInt(100) == 0 ? 5000 : 12));
        default -> text.insert(at, Character.toString(LETTERS[random.nextInt(LETTERS.length)]));
      }
    }
    return text.toString();
  }
}
