package io.rollcall.internal.engines.files;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.BatchSource;
import io.rollcall.internal.protocol.Column;
import java.util.List;
import java.util.Map;

/** All that differs between Parquet and CSV. SQL here is DuckDB's. */
interface FileFormat {
  /**
   * Whether other tools read the table's files, and so must find its types in them. Elsewhere a
   * value is kept as DuckDB holds it, which lets a condition on a moment skip row groups.
   */
  static boolean isShared(TableDescriptor table) {
    return table.storage().location() != null;
  }

  String name();

  /** How the name of a file that we write for the table ends. */
  default String ending(TableDescriptor table) {
    return "." + name();
  }

  /** The endings of the files in a folder that are taken for data. */
  List<String> extensions();

  /** Refuses what the format lacks, and gives the options in the spelling to store. */
  Map<String, String> checkOptions(Map<String, String> options, boolean existingFiles);

  /** The most that the text and binary values of one row may take. */
  long maxRowBytes();

  /** The select list's item that puts a value into a file. */
  String stored(TableDescriptor table, Column column, String value);

  /** The options of COPY, for files with these columns. */
  String copyOptions(TableDescriptor table, List<Column> columns, long rowBytes);

  /** The call that reads files that we wrote with these columns. */
  String reader(TableDescriptor table, List<Column> columns, List<DataFile> files);

  /** The column's value, from what {@link #reader} gives for it from these files. */
  String restored(TableDescriptor table, Column column, String value, List<DataFile> files);

  /**
   * Learns the columns and options of files that others wrote.
   *
   * @param asked has the columns that were declared for the files, if any, and none of the folders'
   */
  TableDescriptor inspect(TableDescriptor asked, List<DataFile> files, DuckDb duck, Execution run);

  /** Runs a fragment over one or more files that others wrote. */
  BatchSource readExisting(FileScan scan, List<DataFile> files);
}
