package io.rollcall.internal.gateway.port;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.WireFormat;
import java.io.IOException;

/**
 * Estimates the heap that a request will take, without decoding it. Its length does not tell: a
 * NULL parameter is two bytes on the wire, and hundreds by the time it is bound.
 */
public final class DecodedSize {
  private static final int PER_BYTE = 6;
  private static final int PER_FIELD = 200;
  private static final int PER_JSON_VALUE = 100;
  private static final int MAX_DEPTH = 100;

  private DecodedSize() {}

  public static long ofText(int length) {
    return (long) PER_BYTE * length;
  }

  public static long ofJson(byte[] text) {
    long values = 0;
    boolean quoted = false;
    for (int at = 0; at < text.length; at += quoted && text[at] == '\\' ? 2 : 1) {
      byte next = text[at];
      quoted ^= next == '"';
      values += !quoted && (next == ',' || next == '{' || next == '[') ? 1 : 0;
    }
    return ofText(text.length) + PER_JSON_VALUE * values;
  }

  /** Counts as far as the message is well formed, which is as far as decoding gets. */
  public static long ofProtobuf(byte[] message, Descriptor type) {
    long[] fields = {0};
    try {
      count(CodedInputStream.newInstance(message), type, 0, fields);
    } catch (IOException ignored) {
      // Decoding says what is wrong.
    }
    return ofText(message.length) + PER_FIELD * fields[0];
  }

  private static void count(CodedInputStream in, Descriptor type, int depth, long[] fields)
      throws IOException {
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      fields[0] += field == null || field.isRepeated() ? 1 : 0;
      if (field != null
          && field.getType() == FieldDescriptor.Type.MESSAGE
          && WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED
          && depth < MAX_DEPTH) {
        int outer = in.pushLimit(in.readRawVarint32());
        count(in, field.getMessageType(), depth + 1, fields);
        in.popLimit(outer);
      } else {
        in.skipField(tag);
      }
    }
  }
}
