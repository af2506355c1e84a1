/**
 * What a statement can name, and who reads it. The thread-safe {@code Catalog} has a view for each
 * statement, which resolves names into a snapshot.
 */
@NullMarked
package io.rollcall.internal.catalog.lookup;

import org.jspecify.annotations.NullMarked;
