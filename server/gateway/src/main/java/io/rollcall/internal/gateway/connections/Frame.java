package io.rollcall.internal.gateway.connections;

import java.util.List;

/**
 * The rows of one reply. Only the last frame of a result may be empty.
 *
 * @param <T> the protocol's form of the rows
 * @param offset how many rows came before
 * @param warnings those that no earlier frame carried
 */
public record Frame<T>(long offset, int rows, T content, boolean last, List<String> warnings) {}
