/**
 * Statements that are neither queries nor writes. A new one is a {@link Command}, and a {@code
 * Syntax} that reads it and is given to {@code SqlService.addSyntax}.
 */
@NullMarked
package io.rollcall.internal.sql.command;

import org.jspecify.annotations.NullMarked;
