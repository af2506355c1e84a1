package io.rollcall.internal.gateway.port;

import java.util.function.BooleanSupplier;

/**
 * What the port serves over HTTP.
 *
 * @param driver serves Rollcall's own driver
 * @param avatica serves a POST to any other path, since tools come with paths of their own
 * @param pages serves a GET of any path but {@code /health}
 * @param ready whether {@code /health} reports success
 */
public record Routes(Endpoint driver, Endpoint avatica, Pages pages, BooleanSupplier ready) {}
