package io.rollcall.internal.gateway.security;

import io.rollcall.internal.catalog.Rights;

/** One of {@code [users]}. */
public record User(PasswordHash password, Rights rights) {}
