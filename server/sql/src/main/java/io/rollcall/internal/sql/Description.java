package io.rollcall.internal.sql;

import io.rollcall.internal.protocol.DataType;
import java.util.List;

/** What a statement takes and gives, as far as is known before its parameters have values. */
public record Description(
    boolean returnsRows, List<ResultColumn> columns, List<DataType> parameters) {}
