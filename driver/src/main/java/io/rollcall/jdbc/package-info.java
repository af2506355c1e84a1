/**
 * Rollcall's JDBC driver. With the jar on the class path, {@code
 * DriverManager.getConnection("jdbc:rollcall://localhost:8765")} finds it.
 *
 * <p>Threads may share a connection. A statement and its result belong to one thread at a time, but
 * any thread may cancel or close them.
 */
@NullMarked
package io.rollcall.jdbc;

import org.jspecify.annotations.NullMarked;
