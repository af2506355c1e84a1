/** The rollcall command and its subcommands. */
@NullMarked
package io.rollcall.internal.gateway.cli;

import org.jspecify.annotations.NullMarked;
