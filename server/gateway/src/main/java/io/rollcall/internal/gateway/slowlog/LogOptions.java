package io.rollcall.internal.gateway.slowlog;

import java.time.ZoneId;

/**
 * How logs are read.
 *
 * @param zone that of the times for which a log gives neither a zone nor a timestamp
 */
public record LogOptions(boolean keepsLiterals, ZoneId zone) {}
