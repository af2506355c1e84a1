/**
 * Names, descriptors and rights, and the interfaces of engines and of the cluster. The values are
 * immutable. The packages below build on this one: store, then write, then lookup.
 */
@NullMarked
package io.rollcall.internal.catalog;

import org.jspecify.annotations.NullMarked;
