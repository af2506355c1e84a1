package io.rollcall.internal.gateway.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScriptReaderTest {
  @Test
  void splitsOnlyOutsideQuotesAndComments() throws IOException {
    assertThat(split("a ';''' \"x;\" `y;`; b -- it's;\n/*/;*/ c;; d - 1 / 2"))
        .containsExactly("a ';''' \"x;\" `y;`", "b -- it's;\n/*/;*/ c", "d - 1 / 2");
    assertThat(split("a E'\\';' $$;$$; -- b\rc")).containsExactly("a E'\\';' $$;$$", "c");
  }

  @Test
  void commentsAloneAreNoStatement() throws IOException {
    assertThat(split("\uFEFFa; /* b */ ; -- c")).containsExactly("a");
  }

  @Test
  void whatNeverEndsIsLeftForTheServerToRefuse() throws IOException {
    assertThat(split("a; /* b; c")).containsExactly("a", "/* b; c");
    assertThat(split("'a; b")).containsExactly("'a; b");
  }

  @Test
  void aCommandEndsWithItsLineButNotEqualIsNoCommand() throws IOException {
    assertThat(split("!tables;\na\n!= b;\n!quit")).containsExactly("!tables", "a\n!= b", "!quit");
  }

  private static List<String> split(String script) throws IOException {
    ScriptReader reader = new ScriptReader(new StringReader(script));
    List<String> statements = new ArrayList<>();
    for (String next = reader.next(); next != null; next = reader.next()) {
      statements.add(next);
    }
    return statements;
  }
}
