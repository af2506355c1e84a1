package io.rollcall.internal.gateway.port;

import io.rollcall.internal.protocol.MemoryBudget;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the port serves over HTTP.
 *
 * @param driver serves Rollcall's own driver
 * @param avatica serves a POST to any other path, since tools come with paths of their own
 * @param console by path; the only ones that a page may call
 * @param pages serves a GET of any path but {@code /health}
 * @param trouble why {@code /health} fails, if it does
 * @param budget counts the replies that clients are slow to take
 */
public record Routes(
    Endpoint driver,
    Endpoint avatica,
    Map<String, Endpoint> console,
    Pages pages,
    Supplier<Optional<String>> trouble,
    MemoryBudget budget) {}
