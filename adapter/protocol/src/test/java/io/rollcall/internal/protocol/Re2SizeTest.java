package io.rollcall.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class Re2SizeTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "bc",
          ".",
          "(",
          "(",
          ")",
          ")",
          "(?:",
          "(?i)",
          "|",
          "*",
          "+?",
          "?",
          "{7}",
          "{2,9}",
          "{3,}",
          "{",
          "[",
          "]",
          "[^",
          "[:alpha:]",
          "\\",
          "\\(",
          "\\Q",
          "\\E",
          "\\pL",
          "\\p{Greek}",
          "\\x{41}",
          "^",
          "$",
          "(?P<n>");

  @Test
  void noPatternCompilesToMoreThanItsBound() {
    Random random = new Random(1);
    int valid = 0;
    for (int round = 0; round < 30_000; round++) {
      String source =
          random
              .ints(1 + random.nextInt(9), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      Re2Size size = new Re2Size(source);
      Pattern pattern;
      try {
        pattern = Pattern.compile(source);
      } catch (PatternSyntaxException invalid) {
        continue;
      }
      valid++;
      // Every program has an instruction to fail, one to match and, if it is empty, one to do
      // nothing.
      assertThat(size.instructions() + 3).as(source).isGreaterThanOrEqualTo(pattern.programSize());
      assertThat(size.groups()).as(source).isGreaterThanOrEqualTo(pattern.groupCount());
    }
    assertThat(valid).isGreaterThan(3000);
  }
}
