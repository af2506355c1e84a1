/** Runs SQL for the command line: scripts, and the sqlline prompt. */
@NullMarked
package io.rollcall.internal.gateway.shell;

import org.jspecify.annotations.NullMarked;
