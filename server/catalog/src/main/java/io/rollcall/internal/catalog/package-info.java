/**
 * What a statement can name, and who reads it. {@link io.rollcall.internal.catalog.Catalog} has a
 * view for each statement, which resolves names into a snapshot; an {@link
 * io.rollcall.internal.catalog.Engine} reads one kind of table; the {@link
 * io.rollcall.internal.catalog.Cluster} reaches the nodes. All three are thread-safe.
 */
@NullMarked
package io.rollcall.internal.catalog;

import org.jspecify.annotations.NullMarked;
