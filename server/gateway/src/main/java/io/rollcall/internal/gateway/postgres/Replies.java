package io.rollcall.internal.gateway.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.rollcall.internal.gateway.pgcatalog.PgType;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.sql.ResultColumn;
import java.util.List;
import java.util.function.Consumer;

/** Writes the server's messages. They are sent on {@link #flush}, or once they are many. */
final class Replies {
  static final String STALE_STATEMENT =
      "The columns of the prepared statement have changed; prepare it again.";

  private static final int FLUSH_BYTES = 32 << 10;

  private final Consumer<ByteBuf> socket;
  private ByteBuf out = Unpooled.buffer();

  Replies(Consumer<ByteBuf> socket) {
    this.socket = socket;
  }

  void flush() {
    if (out.isReadable()) {
      ByteBuf full = out;
      out = Unpooled.buffer();
      socket.accept(full);
    }
  }

  /** Whole messages, as an encoder has made them. */
  void messages(ByteBuf made) {
    if (made.readableBytes() > FLUSH_BYTES) {
      flush();
      socket.accept(made);
    } else {
      out.writeBytes(made);
      flushIfFull();
    }
  }

  void authentication(int step, String data) {
    send('R', body -> body.writeInt(step).writeCharSequence(data, UTF_8));
  }

  void newestVersion(int version, List<String> unknownOptions) {
    send(
        'v',
        body -> {
          body.writeInt(version).writeInt(unknownOptions.size());
          unknownOptions.forEach(option -> text(body, option));
        });
  }

  void cancelKey(int id, byte[] secret) {
    send('K', body -> body.writeInt(id).writeBytes(secret));
  }

  void parameterStatus(String name, String value) {
    send('S', body -> text(text(body, name), value));
  }

  void ready(char transactionStatus) {
    send('Z', body -> body.writeByte(transactionStatus));
    flush();
  }

  void parsed() {
    send('1', body -> {});
  }

  void bound() {
    send('2', body -> {});
  }

  void closed() {
    send('3', body -> {});
  }

  void suspended() {
    send('s', body -> {});
  }

  void emptyQuery() {
    send('I', body -> {});
  }

  void complete(String tag) {
    send('C', body -> text(body, tag));
  }

  void parameterTypes(List<Integer> oids) {
    send(
        't',
        body -> {
          body.writeShort(oids.size());
          oids.forEach(body::writeInt);
        });
  }

  /** No columns mean a statement that gives no rows. */
  void rowDescription(List<ResultColumn> columns, Formats formats) {
    if (columns.isEmpty()) {
      send('n', body -> {});
      return;
    }
    send(
        'T',
        body -> {
          body.writeShort(columns.size());
          for (int c = 0; c < columns.size(); c++) {
            DataType type = columns.get(c).type();
            text(body, columns.get(c).label())
                .writeInt(0) // neither the table
                .writeShort(0) // nor its column is told
                .writeInt(PgType.oidOf(type))
                .writeShort(PgType.lengthOf(type))
                .writeInt(PgType.modifierOf(type))
                .writeShort(formats.isBinary(c) ? 1 : 0);
          }
        });
  }

  void beginCopy(int columns, boolean binary) {
    send(
        'H',
        body -> {
          body.writeBoolean(binary).writeShort(columns);
          for (int c = 0; c < columns; c++) {
            body.writeShort(binary ? 1 : 0);
          }
        });
  }

  void endCopy() {
    send('c', body -> {});
  }

  void warning(String sqlState, String sentence) {
    report('N', "WARNING", sqlState, sentence, body -> {});
  }

  /** The position counts characters from 1, and is 0 if there is none. */
  void error(String sqlState, String sentence, int position) {
    report(
        'E',
        "ERROR",
        sqlState,
        sentence,
        body -> {
          if (position > 0) {
            text(body.writeByte('P'), Integer.toString(position));
          }
          if (sentence.startsWith(STALE_STATEMENT)) {
            // By this routine's name drivers know that preparing again will help.
            text(body.writeByte('R'), "RevalidateCachedQuery");
          }
        });
    flush();
  }

  void fatal(RollcallException why) {
    // Clients ask for the password again when they see PostgreSQL's own state for a wrong one.
    String state = why.code() == ErrorCode.LOGIN_REFUSED ? "28P01" : why.code().sqlState();
    report('E', "FATAL", state, why.getMessage(), body -> {});
  }

  private void report(
      char type, String severity, String state, String sentence, Consumer<ByteBuf> more) {
    send(
        type,
        body -> {
          text(body.writeByte('S'), severity);
          text(body.writeByte('V'), severity);
          text(body.writeByte('C'), state);
          text(body.writeByte('M'), sentence);
          more.accept(body);
          body.writeByte(0);
        });
  }

  private void send(char type, Consumer<ByteBuf> body) {
    int length = begin(out, type);
    body.accept(out);
    end(out, length);
    flushIfFull();
  }

  private void flushIfFull() {
    if (out.readableBytes() > FLUSH_BYTES) {
      flush();
    }
  }

  /** Gives the place of the length, for {@link #end}. */
  static int begin(ByteBuf out, char type) {
    return out.writeByte(type).writeInt(0).writerIndex() - Integer.BYTES;
  }

  static void end(ByteBuf out, int length) {
    out.setInt(length, out.writerIndex() - length);
  }

  /** A zero in a message that quotes a user would end the field, and begin one of theirs. */
  private static ByteBuf text(ByteBuf out, String text) {
    out.writeCharSequence(text.replace('\0', ' '), UTF_8);
    return out.writeByte(0);
  }
}
