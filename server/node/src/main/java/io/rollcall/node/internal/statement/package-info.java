/** The tables of statements in the schema {@code cluster}, and what feeds them in this process. */
@NullMarked
package io.rollcall.node.internal.statement;

import org.jspecify.annotations.NullMarked;
