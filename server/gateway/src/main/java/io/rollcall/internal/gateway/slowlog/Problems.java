package io.rollcall.internal.gateway.slowlog;

import java.util.function.Consumer;

/** Words what is wrong with the logs of one scan. It never quotes them, as they hold values. */
final class Problems {
  private static final int MAX_DAMAGES = 20;

  private final Consumer<String> warnings;
  private int damages;

  Problems(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  void damaged(String file, long line, String why) {
    if (damages < MAX_DAMAGES) {
      warn("The entry at line " + line + " of " + file + " was left out: " + why + ".");
    } else if (damages == MAX_DAMAGES) {
      warn(
          "More entries of the slow log were left out than the "
              + MAX_DAMAGES
              + " that are named.");
    }
    damages = Math.min(damages + 1, MAX_DAMAGES + 1);
  }

  void warn(String sentence) {
    warnings.accept(sentence);
  }
}
