/** Shows and changes what the catalog holds: listings, information_schema, views and schemas. */
@NullMarked
package io.rollcall.internal.sql.schema;

import org.jspecify.annotations.NullMarked;
