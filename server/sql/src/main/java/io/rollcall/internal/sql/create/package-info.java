/** CREATE TABLE and INSERT: one plan node, and one way to run it for every engine. */
@NullMarked
package io.rollcall.internal.sql.create;

import org.jspecify.annotations.NullMarked;
