package io.rollcall.internal.engines.files;

import io.rollcall.internal.catalog.Execution;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.engines.files.csv.ValueParser;
import io.rollcall.internal.engines.stored.PartitionValues;
import io.rollcall.internal.engines.stored.Pruning;
import io.rollcall.internal.protocol.Column;
import io.rollcall.internal.protocol.DataType;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.Names;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.Vector;
import io.rollcall.internal.protocol.wire.Fragment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that are now at the LOCATION of a table declared over them, and their partitions. */
final class ExistingFiles {
  private static final int MAX_FILES = 100_000;
  private static final Pattern WHOLE_NUMBER = Pattern.compile("0|-?[1-9][0-9]{0,17}");
  private static final Pattern DAY = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}");

  private final TableDescriptor table;
  private final FileFormat format;
  private final Locations locations;
  private final Execution execution;
  private final Path root;
  private final List<Found> found = new ArrayList<>();
  private final Set<Path> visited = new HashSet<>();

  /** A file, and the columns and values that its folders name. */
  private record Found(Path path, long bytes, List<String> keys, List<@Nullable String> values) {}

  /** Learns what is inside the files. */
  interface Inspector {
    TableDescriptor inspect(TableDescriptor withoutPartitions, List<DataFile> files);
  }

  ExistingFiles(
      TableDescriptor table, FileFormat format, Locations locations, Execution execution) {
    this.table = table;
    this.format = format;
    this.locations = locations;
    this.execution = execution;
    root = locations.of(table);
  }

  private void list() {
    try {
      if (Files.isDirectory(root)) {
        for (Path above = root.getParent(); above != null; above = above.getParent()) {
          TableFormats.refuse(above);
        }
        walk(root, List.of());
      } else {
        add(root, List.of());
      }
    } catch (IOException e) {
      throw Failures.of(Failures.reading(table), e);
    }
  }

  private void walk(Path folder, List<Path> partitions) throws IOException {
    if (!visited.add(folder)) {
      throw ErrorCode.BAD_FILE.error("Links lead to %s twice, so its rows would repeat.", folder);
    }
    TableFormats.refuse(folder);
    for (Path entry : Disk.list(folder)) {
      execution.cancellation().check();
      boolean partition = PartitionFolders.isPartition(entry) && Files.isDirectory(entry);
      String name = Disk.nameOf(entry);
      if (!partition && (name.startsWith(".") || name.startsWith("_") || name.startsWith("~$"))) {
        continue;
      }
      Path real = locations.confine(entry, entry.toString());
      if (Files.isDirectory(real)) {
        walk(
            real,
            partition ? Stream.concat(partitions.stream(), Stream.of(entry)).toList() : partitions);
      } else if (!name.contains(".")
          || format.extensions().stream().anyMatch(Names.fold(name)::endsWith)) {
        add(real, partitions);
      } else {
        execution.warn(
            entry + " was left out, since its name is not that of a " + format.name() + " file.");
      }
    }
  }

  private void add(Path file, List<Path> partitions) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (!attributes.isRegularFile()) {
      throw ErrorCode.BAD_FILE.error("%s is not a regular file.", file);
    }
    if (found.size() == MAX_FILES) {
      throw ErrorCode.LIMIT_EXCEEDED.error("%s holds more than %,d files.", root, MAX_FILES);
    }
    List<@Nullable String> values = new ArrayList<>();
    for (Path folder : partitions) {
      values.add(PartitionFolders.value(folder, file));
    }
    List<String> keys = partitions.stream().map(PartitionFolders::column).toList();
    found.add(new Found(file, attributes.size(), keys, values));
  }

  /** The table with all its columns. Those that only folders name come last, unless declared. */
  TableDescriptor describe(Inspector inspector) {
    if (Files.notExists(root)) {
      throw ErrorCode.UNKNOWN_NAME.error("There is no file or folder at LOCATION '%s'.", root);
    }
    list();
    if (found.isEmpty()) {
      throw ErrorCode.BAD_FILE.error(
          "LOCATION '%s' holds no %s file to read.", root, format.name());
    }
    List<String> keys = found.get(0).keys();
    List<String> asked = table.storage().partitionColumns();
    if (Set.copyOf(fold(keys)).size() < keys.size()
        || (!asked.isEmpty() && !fold(asked).equals(fold(keys)))) {
      throw misplaced(found.get(0), asked);
    }
    List<Column> declared =
        table.columns().stream().filter(c -> !fold(keys).contains(Names.fold(c.name()))).toList();
    List<DataFile> files =
        found.stream().map(file -> new DataFile(file.path(), file.bytes(), List.of())).toList();
    TableDescriptor inside = inspector.inspect(table.withColumns(declared), files);
    List<Column> columns = new ArrayList<>(declared.isEmpty() ? inside.columns() : table.columns());
    List<String> partitionColumns = new ArrayList<>();
    for (String key : keys) {
      int position = table.withColumns(columns).indexOf(key);
      if (position < 0) {
        position = columns.size();
        int given = table.indexOf(key);
        columns.add(given >= 0 ? table.columns().get(given) : new Column(key, guess(keys, key)));
      }
      partitionColumns.add(columns.get(position).name());
    }
    TableDescriptor whole =
        inside
            .withColumns(columns)
            .withStorage(table.storage().withPartitionColumns(partitionColumns));
    found.forEach(file -> partitionOf(file, whole));
    return whole;
  }

  private DataType guess(List<String> keys, String key) {
    List<String> values =
        found.stream()
            .filter(file -> file.keys().size() == keys.size())
            .flatMap(file -> Stream.ofNullable(file.values().get(keys.indexOf(key))))
            .toList();
    if (values.isEmpty()) {
      return DataType.VARCHAR;
    }
    if (values.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
      return DataType.BIGINT;
    }
    Vector day = Vector.of(DataType.DATE, 1);
    return values.stream()
            .allMatch(text -> DAY.matcher(text).matches() && ValueParser.PLAIN.set(day, 0, text))
        ? DataType.DATE
        : DataType.VARCHAR;
  }

  /** Those that the fragment's conditions on partition columns leave. */
  List<DataFile> matching(Fragment fragment) {
    list();
    List<Part> parts =
        found.stream()
            .map(
                file ->
                    new Part(
                        file.path().toString(), "", partitionOf(file, table), 0, 0, file.bytes()))
            .toList();
    return Pruning.among(parts, table, fragment).stream()
        .map(part -> new DataFile(Path.of(part.name()), part.bytes(), part.partition()))
        .toList();
  }

  private static List<@Nullable String> partitionOf(Found file, TableDescriptor table) {
    List<String> columns = table.storage().partitionColumns();
    if (!fold(file.keys()).equals(fold(columns))) {
      throw misplaced(file, columns);
    }
    List<@Nullable String> partition = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      DataType type = table.columns().get(table.indexOf(columns.get(i))).type();
      Vector value = Vector.of(type, 1);
      String text = file.values().get(i);
      if (text == null) {
        value.setNull(0);
      } else if (!ValueParser.PLAIN.set(value, 0, text)) {
        throw ErrorCode.BAD_FILE.error(
            "%s is in a folder where %s is '%.60s', which is no %s.",
            file.path(), columns.get(i), text, type);
      }
      partition.add(PartitionValues.text(value, 0));
    }
    return partition;
  }

  private static RollcallException misplaced(Found file, List<String> columns) {
    return ErrorCode.BAD_FILE.error(
        "The folders of %s name the columns %s, but the table is partitioned by %s.",
        file.path(), file.keys(), columns);
  }

  private static List<String> fold(List<String> names) {
    return names.stream().map(Names::fold).toList();
  }
}
