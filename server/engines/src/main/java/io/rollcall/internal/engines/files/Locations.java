package io.rollcall.internal.engines.files;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.Part;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.catalog.store.DataFolder;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The places where tables may be. All paths here are real ones.
 *
 * @param folders those of {@code --files}
 */
public record Locations(Path data, List<Path> folders) {
  /** The file that makes a folder a backup. */
  public static final String BACKUP_NOTE = "ROLLCALL-BACKUP.txt";

  private static final Pattern SCHEME = Pattern.compile("^[a-zA-Z][a-zA-Z0-9+.-]+://");

  public Locations(EngineFactory.Context context) {
    this(real(context.dataFolder()), context.fileFolders().stream().map(Locations::real).toList());
  }

  /** Holds a folder for each managed table. */
  Path managed() {
    return data.resolve("tables");
  }

  /** Where a part of a managed table is. */
  public Path fileOf(TableDescriptor table, Part part) {
    return managed().resolve(table.id()).resolve(part.name());
  }

  /** The folder that a backup is to become, which is new or empty and lies in no table's. */
  public Path forBackup(String location) {
    try {
      Path place = resolve(location, false);
      Ownership nobodys = new Ownership(place, "");
      nobodys.check();
      if (folders.contains(place) || nobodys.holdsOthersFiles()) {
        throw ErrorCode.ALREADY_EXISTS.error("LOCATION '%s' is in use; name a new folder.", place);
      }
      return place;
    } catch (RollcallException e) {
      throw e.code()
          .error("%s", e.getMessage().replaceFirst("^(A )?LOCATION", "The backup's place"))
          .causedBy(e);
    }
  }

  Path spill() {
    return data.resolve("spill");
  }

  List<Path> all() {
    return Stream.concat(Stream.of(managed()), folders.stream()).toList();
  }

  /**
   * Where a LOCATION leads. A relative one is in the first folder, unless it is to be read and is
   * found only in a later one.
   */
  Path resolve(String location, boolean toRead) {
    if (folders.isEmpty()) {
      throw ErrorCode.NOT_ALLOWED.error(
          "LOCATION '%s' is outside the --files folders, since the server was started with none.",
          location);
    }
    Path path = parse(location);
    Path chosen =
        folders.stream()
            .map(folder -> folder.resolve(path))
            .filter(candidate -> toRead && Files.exists(candidate))
            .findFirst()
            .orElse(folders.get(0).resolve(path));
    return confine(chosen, "LOCATION '" + location + "'");
  }

  private static Path parse(String location) {
    String path = location.replaceFirst("^file:(//)?(?=/)", "");
    if (SCHEME.matcher(path).find()) {
      throw ErrorCode.UNSUPPORTED.error(
          "LOCATION '%s' is a URL, and only paths on the server are supported.", location);
    }
    if (path.isBlank()) {
      throw ErrorCode.INVALID_ARGUMENT.error("A LOCATION cannot be empty.");
    }
    try {
      return Path.of(path);
    } catch (InvalidPathException e) {
      throw ErrorCode.INVALID_ARGUMENT
          .error("LOCATION '%s' is not a path: %s.", location, e.getReason())
          .causedBy(e);
    }
  }

  /** The real path, which must be in a {@code --files} folder. A refusal calls it {@code what}. */
  Path confine(Path path, String what) {
    Path real;
    try {
      real = Disk.real(path);
    } catch (IOException e) {
      throw ErrorCode.NOT_ALLOWED
          .error("%s cannot be followed into the --files folders; is a link broken?", what)
          .causedBy(e);
    }
    if (folders.stream().noneMatch(real::startsWith)) {
      throw ErrorCode.NOT_ALLOWED.error("%s leads outside the --files folders.", what);
    }
    if (real.startsWith(data) && DataFolder.isOurs(data.relativize(real).getName(0))) {
      throw ErrorCode.NOT_ALLOWED.error("%s leads into the server's own data folder.", what);
    }
    for (Path above = real; above != null; above = above.getParent()) {
      // A backup holds every table, whatever the reader's rules.
      if (Files.isRegularFile(above.resolve(BACKUP_NOTE))) {
        throw ErrorCode.NOT_ALLOWED.error("%s leads into the backup %s.", what, above);
      }
    }
    return real;
  }

  /**
   * Where an external table is. Links and the server's folders may have changed since it was made.
   */
  Path of(TableDescriptor table) {
    String location = requireNonNull(table.storage().location());
    return confine(Path.of(location), "The LOCATION '" + location + "' of table " + table.name());
  }

  private static Path real(Path folder) {
    try {
      return Disk.real(folder);
    } catch (IOException e) {
      throw Failures.of("The folder " + folder + " cannot be used", e);
    }
  }
}
