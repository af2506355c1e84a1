package io.rollcall.internal.engines.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of Parquet files that others wrote, remembered for as long as a file is unchanged.
 */
final class ParquetSchemas {
  private static final int MAX_COLUMNS_KEPT = 200_000;

  private final Cache<Version, List<ParquetColumn>> known =
      CacheBuilder.newBuilder()
          .maximumWeight(MAX_COLUMNS_KEPT)
          .<Version, List<ParquetColumn>>weigher((version, columns) -> columns.size())
          .build();

  private record Version(Path path, long bytes, FileTime changed, @Nullable Object identity) {}

  /** The files by their columns. */
  Map<List<ParquetColumn>, List<DataFile>> group(
      TableDescriptor table, List<DataFile> files, DuckDb duck, Execution execution) {
    Map<List<ParquetColumn>, List<DataFile>> groups = new LinkedHashMap<>();
    try (DuckSession session = duck.open(Failures.reading(table), execution)) {
      for (DataFile file : files) {
        BasicFileAttributes now = Files.readAttributes(file.path(), BasicFileAttributes.class);
        Version version =
            new Version(file.path(), now.size(), now.lastModifiedTime(), now.fileKey());
        List<ParquetColumn> columns = known.getIfPresent(version);
        if (columns == null) {
          columns = describe(session, file);
          known.put(version, columns);
        }
        groups.computeIfAbsent(columns, key -> new ArrayList<>()).add(file);
      }
    } catch (IOException e) {
      throw Failures.of(Failures.reading(table), e);
    }
    return groups;
  }

  private static List<ParquetColumn> describe(DuckSession session, DataFile file)
      throws IOException {
    try (InputStream start = Files.newInputStream(file.path())) {
      if (!Arrays.equals(start.readNBytes(4), "PAR1".getBytes(UTF_8))) {
        throw ErrorCode.BAD_FILE.error(
            "%s is not a Parquet file; for text with separators, write USING csv.", file.path());
      }
    }
    List<ParquetColumn> columns =
        columnsIn(session, "DESCRIBE FROM " + ParquetFormat.reader(List.of(file)));
    if (columns.stream().noneMatch(column -> column.stored().contains("DOUBLE"))) {
      return columns;
    }
    List<String> wide =
        columnsIn(
                session,
                "SELECT name, type FROM parquet_schema(%s) WHERE precision > %d"
                    .formatted(DuckSql.paths(List.of(file)), DataType.MAX_PRECISION))
            .stream()
            .map(ParquetColumn::name)
            .toList();
    boolean anyNested = !columns.stream().map(ParquetColumn::name).toList().containsAll(wide);
    return columns.stream()
        .map(
            column ->
                (column.stored().equals("DOUBLE")
                        ? wide.contains(column.name())
                        : anyNested && column.stored().contains("DOUBLE"))
                    ? new ParquetColumn(column.name(), ParquetColumn.WIDE_DECIMAL)
                    : column)
        .toList();
  }

  private static List<ParquetColumn> columnsIn(DuckSession session, String namesAndTypes) {
    ResultSet rows = session.query(namesAndTypes, none -> {});
    return session.call(
        () -> {
          try (rows) {
            List<ParquetColumn> columns = new ArrayList<>();
            while (rows.next()) {
              columns.add(new ParquetColumn(rows.getString(1), rows.getString(2)));
            }
            return columns;
          }
        });
  }
}
