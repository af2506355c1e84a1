package io.rollcall.internal.gateway.port;

import io.netty.channel.Channel;
import io.rollcall.internal.protocol.MemoryBudget;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What the port serves over HTTP.
 *
 * @param driver serves Rollcall's own driver
 * @param avatica serves a POST to any other path, since tools come with paths of their own
 * @param postgres takes over a socket that speaks PostgreSQL's protocol
 * @param console by path; the only ones that a page may call
 * @param pages serves a GET of any path but {@code /health}
 * @param trouble why {@code /health} fails, if it does
 * @param budget counts the replies that clients are slow to take
 */
public record Routes(
    Endpoint driver,
    Endpoint avatica,
    Consumer<Channel> postgres,
    Map<String, Endpoint> console,
    Pages pages,
    Supplier<Optional<String>> trouble,
    MemoryBudget budget) {}
