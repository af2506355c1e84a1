/** Serves the console's files, and the few requests of its page. All its data comes from SQL. */
@NullMarked
package io.rollcall.internal.gateway.console;

import org.jspecify.annotations.NullMarked;
