/**
 * Reads CSV files as people save them. The shape of a file (encoding, separator, title) is found
 * whenever it is opened. What its values mean (types, decimal mark, order of dates) is settled
 * once, by {@link io.rollcall.internal.engines.files.csv.CsvInference}, and kept in the table.
 */
@NullMarked
package io.rollcall.internal.engines.files.csv;

import org.jspecify.annotations.NullMarked;
