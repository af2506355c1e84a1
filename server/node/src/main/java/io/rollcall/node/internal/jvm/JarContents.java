package io.rollcall.node.internal.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.node.internal.table.ScanContext;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The libraries in a jar or a folder of classes.
 *
 * @param classPath the further jars that its manifest names
 */
record JarContents(List<Library> libraries, List<File> classPath) {
  private static final Pattern POM =
      Pattern.compile("(.*/)?META-INF/maven/[^/]+/[^/]+/pom\\.properties");
  private static final Pattern FILE_NAME =
      Pattern.compile("(.+?)(?:-(\\d+(?:\\.\\d.*)?))?\\.[jw]ar");
  private static final int MAX_ENTRY_BYTES = 256 << 10;
  private static final int MAX_NESTING = 2;

  record Library(@Nullable String group, String artifact, @Nullable String version, String path) {}

  /** Empty for a file that does not exist, as a class path may name such. */
  static JarContents of(File file, ScanContext context) throws IOException {
    Archive archive = new Archive(file.toString(), 0, context);
    if (file.isFile()) {
      try (ZipFile zip = new ZipFile(file)) {
        for (Enumeration<? extends ZipEntry> all = zip.entries(); all.hasMoreElements(); ) {
          ZipEntry entry = all.nextElement();
          if (archive.wants(entry.getName())) {
            try (InputStream in = zip.getInputStream(entry)) {
              archive.read(entry.getName(), in);
            }
          }
        }
      }
      archive.addItself();
    } else if (new File(file, "META-INF/maven").isDirectory()) {
      try (Stream<Path> all = Files.walk(file.toPath().resolve("META-INF/maven"), 3)) {
        for (Path pom : all.filter(each -> each.endsWith("pom.properties")).toList()) {
          try (InputStream in = Files.newInputStream(pom)) {
            archive.readPom(in);
          }
        }
      }
    }
    List<File> more =
        Stream.of(
                Objects.requireNonNullElse(archive.manifest.getValue("Class-Path"), "")
                    .split(" ", -1))
            .filter(url -> !url.isEmpty())
            .map(url -> fileAt(url.replaceFirst("^file:", "")))
            .map(each -> each.isAbsolute() ? each : new File(file.getParentFile(), each.getPath()))
            .toList();
    return new JarContents(archive.all(), more);
  }

  /** From the path of a URL, which some loaders encode and some do not. */
  static File fileAt(String path) {
    File literal = new File(path);
    return literal.exists() || !path.matches("(?:[^%]|%\\p{XDigit}{2})*+")
        ? literal
        : new File(URLDecoder.decode(path.replace("+", "%2B"), UTF_8));
  }

  private static final class Archive {
    private final String path;
    private final int depth;
    private final ScanContext context;
    private final List<Library> own = new ArrayList<>();
    private final List<Library> nested = new ArrayList<>();
    private Attributes manifest = new Attributes();

    Archive(String path, int depth, ScanContext context) {
      this.path = path;
      this.depth = depth;
      this.context = context;
    }

    boolean wants(String entry) {
      context.cancellation().check();
      context.advance();
      return entry.equals(JarFile.MANIFEST_NAME)
          || (entry.endsWith("/pom.properties") && POM.matcher(entry).matches())
          || (entry.endsWith(".jar") && depth < MAX_NESTING);
    }

    /** Leaves the stream open. */
    void read(String entry, InputStream in) throws IOException {
      if (entry.endsWith(".jar")) {
        readNested(path + "!/" + entry, in);
      } else if (entry.equals(JarFile.MANIFEST_NAME)) {
        // A signed jar's goes on with a section for each class.
        String text =
            new String(in.readNBytes(MAX_ENTRY_BYTES), UTF_8).split("\\r?\\n\\r?\\n", 2)[0];
        manifest =
            new Manifest(new ByteArrayInputStream((text + "\n").getBytes(UTF_8)))
                .getMainAttributes();
      } else {
        readPom(in);
      }
    }

    private void readNested(String name, InputStream in) throws IOException {
      Archive inner = new Archive(name, depth + 1, context);
      InputStream keptOpen =
          new BufferedInputStream(in, 1 << 16) {
            @Override
            public void close() {}
          };
      try (ZipInputStream zip = new ZipInputStream(keptOpen)) {
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
          if (inner.wants(entry.getName())) {
            inner.read(entry.getName(), zip);
          }
        }
      } catch (ZipException | IllegalArgumentException notForStreams) {
        // Its name and what came before still tell what it is.
      }
      inner.addItself();
      nested.addAll(inner.all());
    }

    void readPom(InputStream in) throws IOException {
      Properties pom = new Properties();
      pom.load(new ByteArrayInputStream(in.readNBytes(MAX_ENTRY_BYTES)));
      String artifact = pom.getProperty("artifactId");
      if (artifact != null) {
        own.add(
            new Library(
                pom.getProperty("groupId"), artifact.strip(), pom.getProperty("version"), path));
      }
    }

    /** Only Maven writes pom.properties, and in a shaded jar they may all be of other libraries. */
    void addItself() {
      String fileName = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
      Matcher name = FILE_NAME.matcher(fileName);
      String artifact = name.matches() ? name.group(1) : fileName;
      String inName = name.matches() ? name.group(2) : null;
      boolean described =
          own.stream()
              .anyMatch(
                  pom -> inName == null || fileName.contains(pom.artifact() + "-" + pom.version()));
      if (!described) {
        String declared =
            Stream.of("Implementation-Version", "Bundle-Version")
                .map(manifest::getValue)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        // The name may go on with a classifier, as in 4.1.5-linux-x86_64.
        String version =
            inName == null || (declared != null && inName.startsWith(declared + "-"))
                ? declared
                : inName;
        own.add(
            new Library(manifest.getValue("Implementation-Vendor-Id"), artifact, version, path));
      }
    }

    List<Library> all() {
      return Stream.concat(own.stream(), nested.stream()).distinct().toList();
    }
  }
}
