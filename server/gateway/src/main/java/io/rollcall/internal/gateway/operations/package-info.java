/** What an operator sees and does: metrics, logs, the audit log and the drain. */
@NullMarked
package io.rollcall.internal.gateway.operations;

import org.jspecify.annotations.NullMarked;
