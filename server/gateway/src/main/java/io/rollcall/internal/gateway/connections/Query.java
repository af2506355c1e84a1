package io.rollcall.internal.gateway.connections;

import io.rollcall.internal.protocol.wire.client.Expectation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement to run. For the limits, 0 means none.
 *
 * @param parameters as {@link SqlService#execute} takes them
 */
public record Query(
    String sql,
    List<@Nullable Object> parameters,
    Expectation expectation,
    long maxRows,
    long timeoutMillis) {}
