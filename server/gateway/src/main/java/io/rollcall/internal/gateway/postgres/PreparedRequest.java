package io.rollcall.internal.gateway.postgres;

import static java.util.Objects.requireNonNullElse;

import io.rollcall.internal.gateway.pgcatalog.PgType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.sql.Description;
import io.rollcall.internal.sql.ResultColumn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed statement, with the types of its parameters and the columns that its client expects. */
final class PreparedRequest {
  private static final int UNSPECIFIED = 0;
  private static final int UNKNOWN = 705;

  private final Request request;
  private final List<Integer> oids;
  private final long bytes;
  private Respelled text;
  private @Nullable List<Integer> announced;

  /** The text whose description has just failed, if one has. */
  private @Nullable Respelled described;

  /** The OIDs are those that the client gives for the first parameters. */
  PreparedRequest(Script.Piece piece, List<Integer> declared) {
    request = RequestParser.parse(piece);
    oids = new ArrayList<>(declared);
    oids.replaceAll(oid -> oid == UNKNOWN ? UNSPECIFIED : oid);
    text = respelled(false);
    oids.addAll(Collections.nCopies(Math.max(0, text.parameterCount() - oids.size()), UNSPECIFIED));
    bytes = 6L * piece.whole().length() + 64L * oids.size();
  }

  Request request() {
    return request;
  }

  String sql() {
    return text.sql();
  }

  long bytes() {
    return bytes;
  }

  List<Integer> parameterOids() {
    return oids;
  }

  Respelled.Located locate(String sentence) {
    Respelled failed = requireNonNullElse(described, text);
    described = null;
    return failed.locate(sentence);
  }

  void refuseParameters() {
    if (!oids.isEmpty()) {
      throw ErrorCode.UNBOUND_PARAMETER.error(
          "There is no parameter $%d, since a simple query has none.", oids.size());
    }
  }

  /** A parameter without a type takes the one that its place suggests, or else text. */
  void inferParameters(ClientSession session) {
    if (text.parameters().stream().anyMatch(number -> oids.get(number - 1) == UNSPECIFIED)) {
      List<DataType> suggested = description(session).parameters();
      for (int number : text.parameters().headSet(suggested.size(), true)) {
        if (oids.get(number - 1) == UNSPECIFIED) {
          oids.set(number - 1, PgType.oidOf(suggested.get(number - 1)));
        }
      }
    }
    oids.replaceAll(oid -> oid == UNSPECIFIED ? PgType.TEXT.oid : oid);
    text = oids.isEmpty() ? text : respelled(false);
  }

  List<@Nullable Object> bind(List<@Nullable ByteBuffer> sent, Formats formats) {
    if (sent.size() != oids.size()) {
      throw ErrorCode.PROTOCOL_VIOLATION.error(
          "The statement has %d parameters, and %d were given.", oids.size(), sent.size());
    }
    formats.checkCount(sent.size(), "parameters");
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < text.parameterCount(); i++) {
      ByteBuffer value = text.parameters().contains(i + 1) ? sent.get(i) : null;
      values.add(value == null ? null : ValueReader.read(oids.get(i), value, formats.isBinary(i)));
    }
    return values;
  }

  /** The columns, without running anything. None if it gives no rows. */
  List<ResultColumn> describe(ClientSession session) {
    if (request instanceof Request.Fetch fetch && !fetch.moves()) {
      return session.portals.get(fetch.cursor()).columns();
    }
    List<ResultColumn> columns =
        request instanceof Request.Sql ? labelled(description(session).columns()) : List.of();
    announce(columns);
    return columns;
  }

  /** The columns under the labels that PostgreSQL's clients expect. */
  List<ResultColumn> labelled(List<ResultColumn> columns) {
    boolean ofQuery = !(request instanceof Request.Sql sql) || sql.isQuery();
    return columns.stream()
        .map(
            column ->
                ofQuery
                    ? ResultColumn.computed(
                        ColumnLabels.of(column, text.quotedNames()), column.type())
                    : column)
        .toList();
  }

  void announce(List<ResultColumn> columns) {
    announced = columns.stream().map(column -> PgType.oidOf(column.type())).toList();
  }

  /** A client that keeps a description would misread the rows of a table that has changed. */
  void checkAnnounced(List<ResultColumn> columns) {
    List<Integer> before = announced;
    if (before != null
        && !before.equals(columns.stream().map(column -> PgType.oidOf(column.type())).toList())) {
      throw ErrorCode.UNSUPPORTED.error("%s", Replies.STALE_STATEMENT);
    }
  }

  private Description description(ClientSession session) {
    described = respelled(true);
    Description description = session.connection().describe(described.sql());
    described = null;
    return description;
  }

  /** A cast gives each parameter its type, so that a description and a run agree. */
  private Respelled respelled(boolean toDescribe) {
    return Respelling.of(
        requireNonNullElse(request.sql(), Script.Piece.of("")),
        number ->
            number > oids.size() || oids.get(number - 1) == UNSPECIFIED
                ? null
                : ValueReader.castFor(oids.get(number - 1), toDescribe));
  }
}
