/**
 * PostgreSQL's {@code pg_catalog}: its types, and the tables and functions by which tools browse.
 */
@NullMarked
package io.rollcall.internal.gateway.pgcatalog;

import org.jspecify.annotations.NullMarked;
