package io.rollcall.internal.gateway.postgres;

import io.rollcall.internal.protocol.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/** Which of some values are binary: no codes mean none, and one code stands for all. */
record Formats(List<Boolean> binary) {
  static final Formats TEXT = new Formats(List.of());
  static final Formats BINARY = new Formats(List.of(true));

  static Formats read(ClientMessage message) {
    List<Boolean> binary = new ArrayList<>();
    for (int left = message.int16(); left > 0; left--) {
      int code = message.int16();
      if (code > 1) {
        throw ErrorCode.INVALID_ARGUMENT.error(
            "There is no format %d; 0 is text and 1 is binary.", code);
      }
      binary.add(code == 1);
    }
    return new Formats(binary);
  }

  boolean isBinary(int position) {
    return !binary.isEmpty() && binary.get(Math.min(position, binary.size() - 1));
  }

  void checkCount(int values, String what) {
    if (binary.size() > 1 && binary.size() != values) {
      throw ErrorCode.PROTOCOL_VIOLATION.error(
          "The message gives %d formats for %d %s.", binary.size(), values, what);
    }
  }
}
