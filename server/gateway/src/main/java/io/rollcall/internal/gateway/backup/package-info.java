/** BACKUP TO: a consistent copy of the store and the managed tables, which is a data folder. */
@NullMarked
package io.rollcall.internal.gateway.backup;

import org.jspecify.annotations.NullMarked;
