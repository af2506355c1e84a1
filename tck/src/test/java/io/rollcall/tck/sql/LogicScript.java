package io.rollcall.tck.sql;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A file of the sqllogictest corpus, as PostgreSQL would run it. */
record LogicScript(List<String> statements, List<Query> queries) {
  private static final String DATABASE = "postgresql";

  /** The expected lines are the values one by one, or their number and hash. */
  record Query(String sql, boolean sortsRows, List<String> expected) {
    /** Every column in these files is declared an integer, to which a fraction is cut. */
    boolean accepts(Answer answer) {
      Stream<List<String>> rows =
          answer.rows().stream().map(row -> row.stream().map(Query::asInteger).toList());
      List<String> values =
          (sortsRows ? rows.sorted(Comparator.comparing(row -> String.join(" ", row))) : rows)
              .flatMap(List::stream)
              .toList();
      return expected.equals(values)
          || expected.equals(List.of(values.size() + " values hashing to " + hash(values)));
    }

    private static String asInteger(Object value) {
      return value == null ? "NULL" : new BigDecimal(value.toString()).toBigInteger().toString();
    }

    private static String hash(List<String> values) {
      try {
        MessageDigest md5 = MessageDigest.getInstance("MD5");
        values.forEach(value -> md5.update((value + "\n").getBytes(StandardCharsets.UTF_8)));
        return HexFormat.of().formatHex(md5.digest());
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  static LogicScript read(String name) throws IOException {
    LogicScript script = new LogicScript(new ArrayList<>(), new ArrayList<>());
    try (InputStream file = LogicScript.class.getResourceAsStream("/test/" + name + ".test")) {
      for (String record :
          new String(file.readAllBytes(), StandardCharsets.UTF_8).split("(\r?\n){2,}")) {
        script.add(record.lines().filter(line -> !line.startsWith("#")).toList());
      }
    }
    return script;
  }

  private void add(List<String> lines) {
    if (lines.isEmpty()) {
      return;
    }
    List<String> words = List.of(lines.get(0).split(" "));
    List<String> rest = lines.subList(1, lines.size());
    switch (words.get(0)) {
      case "skipif", "onlyif" -> {
        if (words.get(1).equals(DATABASE) == words.get(0).equals("onlyif")) {
          add(rest);
        }
      }
      case "hash-threshold" -> add(rest);
      case "statement" -> statements.add(String.join("\n", rest));
      case "query" -> {
        int rule = rest.contains("----") ? rest.indexOf("----") : rest.size();
        queries.add(
            new Query(
                String.join("\n", rest.subList(0, rule)),
                words.contains("rowsort"),
                rest.subList(Math.min(rule + 1, rest.size()), rest.size())));
      }
      default -> throw new IllegalArgumentException("An unknown record: " + lines);
    }
  }
}
