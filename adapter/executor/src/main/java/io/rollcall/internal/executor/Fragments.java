package io.rollcall.internal.executor;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.rollcall.internal.executor.memory.Workspace;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.MemoryBudget;
import io.rollcall.internal.protocol.wire.Call;
import io.rollcall.internal.protocol.wire.Expression;
import io.rollcall.internal.protocol.wire.Fragment;
import io.rollcall.internal.protocol.wire.Leaders;
import io.rollcall.internal.protocol.wire.Operator;
import io.rollcall.internal.protocol.wire.Sort;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes a fragment within a budget: a few bytes on the wire become hundreds on the heap. */
public final class Fragments {
  private static final int MAX_NESTING = 4000;

  /** A column, a literal, a call or an operator, decoded and then checked. */
  private static final int BYTES_PER_PART = 500;

  /** The kinds of message that hold parts. Expressions and calls hold each other. */
  private enum Holder {
    FRAGMENT,
    SCAN,
    OPERATOR,
    EXPRESSIONS,
    SORT,
    LEADERS,
    AGGREGATE,
    EXPRESSION,
    CALL,
    NOTHING;

    /** What that field is, or null if it is no part. */
    @Nullable Holder at(int field) {
      return switch (this) {
        case FRAGMENT -> field == Fragment.SCAN_FIELD_NUMBER ? SCAN : OPERATOR;
        case SCAN, AGGREGATE -> NOTHING;
        case OPERATOR ->
            switch (field) {
              case Operator.AGGREGATE_FIELD_NUMBER -> AGGREGATE;
              case Operator.SORT_FIELD_NUMBER -> SORT;
              case Operator.LEADERS_FIELD_NUMBER -> LEADERS;
              default -> EXPRESSIONS;
            };
        case EXPRESSIONS -> EXPRESSION;
        case SORT -> field == Sort.LIMIT_FIELD_NUMBER ? EXPRESSION : NOTHING;
        case LEADERS -> field == Leaders.COUNT_FIELD_NUMBER ? EXPRESSION : NOTHING;
        case EXPRESSION -> field == Expression.CALL_FIELD_NUMBER ? CALL : null;
        case CALL -> field == Call.ARGUMENTS_FIELD_NUMBER ? EXPRESSION : null;
        case NOTHING -> null;
      };
    }
  }

  private Fragments() {}

  /** The reservation holds the fragment's size, and is the caller's to close once it is dropped. */
  public static Fragment decode(ByteString bytes, MemoryBudget.Reservation memory) {
    try {
      long parts = count(bytes.newCodedInput(), Holder.FRAGMENT, 0);
      memory.resize(Math.max(0, parts * BYTES_PER_PART + 3L * bytes.size() - Workspace.FREE_BYTES));
      CodedInputStream input = bytes.newCodedInput();
      input.setRecursionLimit(MAX_NESTING);
      return Fragment.parseFrom(input);
    } catch (IOException e) {
      throw ErrorCode.MALFORMED_MESSAGE
          .error("The fragment is malformed or nested too deeply.")
          .causedBy(e);
    }
  }

  private static long count(CodedInputStream input, Holder holder, int depth) throws IOException {
    if (depth > MAX_NESTING) {
      throw new IOException("nested too deeply");
    }
    long parts = 0;
    for (int tag = input.readTag(); tag != 0; tag = input.readTag()) {
      Holder inner = holder.at(WireFormat.getTagFieldNumber(tag));
      if (inner == null || WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        input.skipField(tag);
      } else if (inner == Holder.NOTHING) {
        input.skipField(tag);
        parts++;
      } else {
        int outer = input.pushLimit(input.readRawVarint32());
        parts += 1 + count(input, inner, depth + 1);
        input.popLimit(outer);
      }
    }
    return parts;
  }
}
