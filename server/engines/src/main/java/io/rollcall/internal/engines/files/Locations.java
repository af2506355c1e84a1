package io.rollcall.internal.engines.files;

import static java.util.Objects.requireNonNull;

import io.rollcall.internal.catalog.EngineFactory;
import io.rollcall.internal.catalog.TableDescriptor;
import io.rollcall.internal.protocol.ErrorCode;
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
record Locations(Path data, List<Path> folders) {
  private static final Pattern SCHEME = Pattern.compile("^[a-zA-Z][a-zA-Z0-9+.-]+://");

  Locations(EngineFactory.Context context) {
    this(real(context.dataFolder()), context.fileFolders().stream().map(Locations::real).toList());
  }

  /** Holds a folder for each managed table. */
  Path managed() {
    return data.resolve("tables");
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
    if (real.startsWith(managed()) || real.startsWith(spill())) {
      throw ErrorCode.NOT_ALLOWED.error("%s leads into the server's own data folder.", what);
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
