package io.rollcall.internal.protocol;

import java.util.List;
import java.util.function.IntPredicate;

/** A pattern over a whole name, matched in time proportional to the two lengths' product. */
final class Wildcard implements NamePattern {
  private final List<Step> steps;

  /** Takes one code point that passes the test or, if it repeats, any number of them. */
  record Step(IntPredicate test, boolean repeats) {
    static final Step ANY_RUN = new Step(letter -> true, true);
    static final Step ANY_ONE = new Step(letter -> true, false);

    /** Ranges are pairs of a first and a last code point. */
    static Step oneOf(List<int[]> ranges, boolean negated) {
      return new Step(letter -> ranges.stream().anyMatch(r -> within(r, letter)) != negated, false);
    }

    private static boolean within(int[] range, int letter) {
      int upper = Character.toUpperCase(letter);
      for (int spelling : new int[] {letter, upper, Character.toLowerCase(upper)}) {
        if (spelling >= range[0] && spelling <= range[1]) {
          return true;
        }
      }
      return false;
    }
  }

  Wildcard(List<Step> steps) {
    this.steps = List.copyOf(steps);
  }

  /** Folding can change a name's length, as from ß to ss, so both forms are tried. */
  @Override
  public boolean matches(String name) {
    if (matchesSpelling(name)) {
      return true;
    }
    String folded = Names.fold(name);
    return !folded.equals(name) && matchesSpelling(folded);
  }

  private boolean matchesSpelling(String name) {
    int step = 0;
    int at = 0;
    int lastRun = -1;
    int runEnd = 0;
    while (at < name.length()) {
      int letter = name.codePointAt(at);
      if (step < steps.size() && steps.get(step).repeats) {
        lastRun = step++;
        runEnd = at;
      } else if (step < steps.size() && steps.get(step).test.test(letter)) {
        step++;
        at += Character.charCount(letter);
      } else if (lastRun >= 0) {
        step = lastRun + 1;
        runEnd = name.offsetByCodePoints(runEnd, 1);
        at = runEnd;
      } else {
        return false;
      }
    }
    while (step < steps.size() && steps.get(step).repeats) {
      step++;
    }
    return step == steps.size();
  }
}
