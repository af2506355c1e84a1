/** Relational operators. Each is a stream of batches that pulls, and closes, its inputs. */
@NullMarked
package io.rollcall.internal.executor.operator;

import org.jspecify.annotations.NullMarked;
