package io.rollcall.tck.differential;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Nests the forms in {@code families} at random, over the table {@code samples}. A form is like
 * {@code int: length(<text>)}: a sort of value, and SQL with holes for sorts. Each sort needs a
 * form without holes. One that no hole names, such as {@code result}, is never nested; one named
 * {@code aggregate} is computed for groups.
 */
final class Generator {
  private static final Pattern HOLE = Pattern.compile("<([a-z][a-z0-9_]*)>");
  private static final int MAX_DEPTH = 2;

  private final Map<String, List<String>> formsBySort = new HashMap<>();
  private final Random random;

  Generator(long seed) {
    random = new Random(seed);
    for (String form : Corpus.entries("families", ".*")) {
      String[] parts = form.split(": ", 2);
      formsBySort.computeIfAbsent(parts[0], sort -> new ArrayList<>()).add(parts[1]);
    }
  }

  /** So many statements with each form outermost. */
  List<String> statements(int rounds) {
    List<String> statements = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      for (String form : Corpus.entries("families", System.getProperty("only", ".*"))) {
        String[] parts = form.split(": ", 2);
        String expression = filled(parts[1], round % (MAX_DEPTH + 1));
        statements.add(
            parts[0].equals("aggregate")
                ? "SELECT b, " + expression + " FROM samples GROUP BY b ORDER BY 1"
                : "SELECT id, " + expression + " AS v FROM samples ORDER BY id");
      }
    }
    return statements.stream().distinct().toList();
  }

  private String filled(String form, int depth) {
    return HOLE.matcher(form)
        .replaceAll(hole -> Matcher.quoteReplacement(expression(hole.group(1), depth)));
  }

  private String expression(String sort, int depth) {
    List<String> forms = formsBySort.get(sort);
    if (forms == null) {
      throw new IllegalArgumentException("No family has the sort " + sort);
    }
    List<String> leaves = forms.stream().filter(form -> !HOLE.matcher(form).find()).toList();
    List<String> choices = depth == 0 || random.nextInt(4) == 0 ? leaves : forms;
    String form = choices.get(random.nextInt(choices.size()));
    return form.matches("[\\w.]+|'[^']*'") ? form : "(" + filled(form, depth - 1) + ")";
  }
}
