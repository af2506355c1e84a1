/** One short program for each use of Rollcall. Each takes a server's {@code HOST:PORT}. */
@NullMarked
package io.rollcall.examples;

import org.jspecify.annotations.NullMarked;
