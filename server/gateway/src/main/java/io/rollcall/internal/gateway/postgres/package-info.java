/**
 * PostgreSQL's wire protocol, version 3. Begin at {@link
 * io.rollcall.internal.gateway.postgres.PostgresEndpoint}.
 */
@NullMarked
package io.rollcall.internal.gateway.postgres;

import org.jspecify.annotations.NullMarked;
