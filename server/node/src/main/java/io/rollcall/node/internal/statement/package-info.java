/** What feeds {@code cluster.slow_query} and {@code cluster.processlist}. */
@NullMarked
package io.rollcall.node.internal.statement;

import org.jspecify.annotations.NullMarked;
