package io.rollcall.node.internal.jvm;

import io.rollcall.node.internal.config.Host;
import io.rollcall.node.internal.jvm.JarContents.Library;
import io.rollcall.node.internal.reach.Reach;
import io.rollcall.node.internal.table.BuiltIn;
import io.rollcall.node.internal.table.NodeTable;
import io.rollcall.node.internal.table.ObjectTable;
import io.rollcall.node.internal.table.ScanContext;
import io.rollcall.node.internal.table.TableLayout;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.CodeSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code jvm.libraries}. It keeps what it has read of a jar, which may take seconds to inflate. */
final class LibrariesTable {
  /** The file on disk in a URL, also in those of Spring Boot and Tomcat for a jar within it. */
  private static final Pattern OUTER_FILE =
      Pattern.compile("(?:jar:|war:)*(?:file|nested):(?://(?=/))?(.*?)(?:(?:/!|!/|\\*/).*)?");

  private final Host host;
  private final Map<File, Reading> kept = new ConcurrentHashMap<>();

  private record Reading(long modified, JarContents contents) {}

  private LibrariesTable(Host host) {
    this.host = host;
  }

  static NodeTable create(Host host) {
    TableLayout layout =
        new BuiltIn<>(Library.class)
            .column(
                "group_id",
                String.class,
                Library::group,
                "Its group in Maven; NULL if its jar does not say")
            .column(
                "artifact_id",
                String.class,
                Library::artifact,
                "Its name in Maven, else its file's without the version")
            .column(
                "version",
                String.class,
                Library::version,
                "Its version; NULL if its jar does not say")
            .column(
                "path", String.class, Library::path, "Its jar, with !/ before a jar within a jar")
            .layout(
                JvmTables.SCHEMA,
                "libraries",
                "The libraries of each JVM, also nested and shaded ones");
    LibrariesTable table = new LibrariesTable(host);
    return ObjectTable.reading(layout, (columns, context) -> table.read(context));
  }

  private List<Library> read(ScanContext context) {
    Reach reach =
        JvmTables.reachFor("The libraries of class loaders that no thread uses", host, context);
    Set<ClassLoader> loaders = Reach.loadersOfThreads();
    Set<File> used = filesAt(sourcesOfClasses(reach, loaders), context);
    Set<File> classPath = classPath(reach, context);
    Set<File> files = filesAt(searchedBy(loaders), context);
    files.addAll(used);
    files.addAll(classPath);
    long started = ManagementFactory.getRuntimeMXBean().getStartTime();
    List<Library> libraries = new ArrayList<>();
    Deque<File> unread = new ArrayDeque<>(files);
    while (!unread.isEmpty()) {
      File file = unread.remove();
      boolean newer = file.isFile() && file.lastModified() > started;
      if (classPath.contains(file) && (newer || (used.contains(file) && !file.exists()))) {
        context.warn(
            file
                + " has changed since the JVM started, which may still run the old one; restart it.");
      }
      try {
        JarContents contents = contentsOf(file, context);
        libraries.addAll(contents.libraries());
        contents.classPath().stream()
            .map(LibrariesTable::canonical)
            .filter(files::add)
            .forEach(unread::add);
      } catch (IOException | IllegalArgumentException unreadable) {
        context.warn("The libraries in " + file + " are left out, as it cannot be read as a jar.");
      }
    }
    kept.keySet().retainAll(files);
    return libraries;
  }

  private JarContents contentsOf(File file, ScanContext context) throws IOException {
    long modified = file.lastModified();
    Reading reading = kept.get(file);
    if (reading == null || reading.modified() != modified) {
      reading = new Reading(modified, JarContents.of(file, context));
      if (file.exists()) {
        kept.put(file, reading);
      }
    }
    return reading.contents();
  }

  /** The loader has followed links at its start, and a deployment may have moved them since. */
  private static Set<File> classPath(@Nullable Reach reach, ScanContext context) {
    Object urls =
        reach == null
            ? null
            : reach.fields().get(ClassLoader.getSystemClassLoader(), "ucp", "path");
    if (urls instanceof ArrayList<?> listed) {
      return filesAt(Stream.of(listed.toArray()).map(String::valueOf).toList(), context);
    }
    return Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator, -1))
        .map(entry -> canonical(new File(entry)))
        .collect(Collectors.toSet());
  }

  /** Adds their loaders to those given. */
  private static Set<String> sourcesOfClasses(@Nullable Reach reach, Set<ClassLoader> loaders) {
    Set<String> urls = new HashSet<>();
    for (Class<?> type : reach == null ? List.<Class<?>>of() : reach.loadedClasses()) {
      if (type.getClassLoader() != null) {
        loaders.add(type.getClassLoader());
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (source != null && source.getLocation() != null) {
          urls.add(source.getLocation().toString());
        }
      }
    }
    return urls;
  }

  private static List<String> searchedBy(Set<ClassLoader> loaders) {
    return loaders.stream()
        .flatMap(
            loader ->
                loader instanceof URLClassLoader listed
                    ? Stream.of(listed.getURLs())
                    : Stream.empty())
        .map(URL::toString)
        .toList();
  }

  private static Set<File> filesAt(Collection<String> urls, ScanContext context) {
    Set<File> files = new TreeSet<>();
    for (String url : urls) {
      Matcher outer = OUTER_FILE.matcher(url);
      if (outer.matches()) {
        files.add(canonical(JarContents.fileAt(outer.group(1))));
      } else if (!url.startsWith("jrt:")) {
        context.warn(
            "Libraries that are loaded from "
                + url.split(":", 2)[0]
                + ": URLs are left out; see the container's own list.");
      }
    }
    return files;
  }

  private static File canonical(File file) {
    try {
      return file.getCanonicalFile();
    } catch (IOException unresolved) {
      return file.getAbsoluteFile();
    }
  }
}
