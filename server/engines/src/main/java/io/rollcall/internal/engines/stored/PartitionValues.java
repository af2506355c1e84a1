package io.rollcall.internal.engines.stored;

import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.Vector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The exact text under which the store keeps a part's partition values. Null is NULL. */
public final class PartitionValues {
  private PartitionValues() {}

  public static @Nullable String text(Vector values, int row) {
    Object value = values.get(row);
    if (value instanceof byte[] bytes) {
      return HexFormat.of().formatHex(bytes);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value == null ? null : value.toString();
  }

  /** The value as {@link Vector#set} takes it. */
  public static @Nullable Object parse(@Nullable String text, DataType type) {
    if (text == null) {
      return null;
    }
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case TINYINT, SMALLINT, INTEGER, BIGINT -> Long.valueOf(text);
      case REAL, DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case VARCHAR -> text;
      case VARBINARY -> HexFormat.of().parseHex(text);
      case DATE -> LocalDate.parse(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> LocalDateTime.parse(text);
    };
  }
}
