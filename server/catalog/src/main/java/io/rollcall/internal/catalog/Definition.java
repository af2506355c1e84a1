package io.rollcall.internal.catalog;

import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;

/** What a name stands for. A plan holds for as long as its definitions are equal. */
public sealed interface Definition permits TableDescriptor, ViewDefinition, Definition.Unreadable {
  /** In its declared spelling. */
  TableName name();

  /** A table that exists, but whose definition cannot be had. It spoils no other in its batch. */
  record Unreadable(TableName name, ErrorCode code, String sentence) implements Definition {
    public RollcallException failure() {
      return code.error("%s", sentence);
    }
  }
}
