package io.rollcall.internal.sql.upgrade;

import io.rollcall.internal.catalog.ViewDefinition;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.analyze.Labels;
import io.rollcall.internal.sql.grammar.SyntaxTrees;
import io.rollcall.internal.sql.parse.Parser;
import io.rollcall.internal.sql.text.Lexeme;
import io.rollcall.internal.sql.text.Lexer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;

/**
 * Rewrites a view of the store's format 2, whose SQL differed from PostgreSQL's, so that it gives
 * what it gave. It needs no table, since live ones are absent when a server starts.
 */
public final class OldViews {
  private static final Pattern NO_LONGER_A_NAME =
      Pattern.compile("(?i)\\$[\\w$]+|(?:current_user|session_user|current_role|isnull|notnull)$");

  private OldViews() {}

  /** A query that cannot be parsed any more stays as it is, and says why when it is read. */
  public static ViewDefinition upgrade(ViewDefinition view) {
    String sql = respelled(view.sql());
    try {
      sql = reworded(sql, view.columns().stream().map(Column::name).toList());
    } catch (RollcallException unreadable) {
      // One view must not keep the store from opening.
    }
    return new ViewDefinition(
        view.id(), view.name(), sql, view.path(), view.columnNames(), view.columns());
  }

  private static String reworded(String sql, List<String> labels) {
    SqlNode query = Parser.parse(sql);
    TextEdits edits = new TextEdits(sql);
    new OldMeanings(edits).restoreIn(query);
    SqlNode first = query;
    while (!(first instanceof SqlSelect)
        && first.getKind() != SqlKind.VALUES
        && first instanceof SqlCall around) {
      first = around instanceof SqlWith with ? with.body : around.operand(0);
    }
    for (SqlCall call : SyntaxTrees.allCallsIn(query).toList()) {
      if (call instanceof SqlSelect select) {
        keepLabels(select.getSelectList(), select.equals(first) ? labels : List.of(), edits);
      }
    }
    return edits.result();
  }

  /** A column without a name was labelled by its text, which may change, and had no other name. */
  private static void keepLabels(SqlNodeList items, List<String> stored, TextEdits edits) {
    Set<String> taken = new HashSet<>();
    boolean known =
        stored.size() == items.size()
            && items.stream()
                .noneMatch(item -> item instanceof SqlIdentifier name && name.isStar());
    for (int i = 0; i < items.size(); i++) {
      SqlNode item = items.get(i);
      if (item.getKind() != SqlKind.AS && (edits.touch(item) || !(item instanceof SqlIdentifier))) {
        String label = known ? stored.get(i) : Labels.textOf(item);
        if (!taken.add(Names.fold(label))) {
          continue;
        }
        edits.append(item, " AS \"" + label.replace("\"", "\"\"") + '"');
      }
    }
  }

  /** Mends one place after another where today's lexer would cut the text otherwise. */
  private static String respelled(String old) {
    StringBuilder sql = new StringBuilder(old);
    boolean mended = true;
    while (mended) {
      mended = mendFirst(sql);
    }
    return sql.toString();
  }

  private static boolean mendFirst(StringBuilder sql) {
    Lexer lexer = new Lexer(sql.toString());
    List<Lexeme> words = new ArrayList<>();
    for (Lexeme next = lexer.next(); next.kind() != Lexeme.Kind.END; next = lexer.next()) {
      String text = next.text();
      int inner = text.startsWith("/*") ? text.indexOf("/*", 2) : -1;
      Lexeme last = words.isEmpty() ? next : words.get(words.size() - 1);
      Matcher name = NO_LONGER_A_NAME.matcher(text);
      if (inner > 0) {
        // Comments did not nest.
        sql.insert(next.start() + inner + 1, ' ');
      } else if (next.kind() == Lexeme.Kind.WORD
          && last.kind() == Lexeme.Kind.NUMBER
          && last.end() == next.start()) {
        sql.insert(next.start(), ' ');
      } else if (name.lookingAt()) {
        sql.insert(next.start() + name.end(), '"').insert(next.start(), '"');
      } else if (next.is("'UTC'")
          && words.size() > 3
          && last.is("zone")
          && words.get(words.size() - 3).is("at")) {
        // It changed nothing.
        sql.delete(words.get(words.size() - 3).start(), next.end());
      } else {
        if (!next.isBlank()) {
          words.add(next);
        }
        continue;
      }
      return true;
    }
    return false;
  }
}
