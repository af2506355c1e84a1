package io.rollcall.tck.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How to run a database server from Debian's packages. */
public enum DatabaseProduct {
  POSTGRESQL("postgresql", "postgres", "postgresql", List.of("initdb", "postgres")) {
    @Override
    ProcessBuilder initialize(Path folder, String password) throws IOException {
      Files.writeString(folder.resolve("password"), password);
      if (ROOT) {
        Files.setOwner(
            folder,
            folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
      }
      // A linguistic default collation, as most real databases have.
      return unprivileged(
          "initdb",
          "--pgdata=data",
          "--username=" + DatabaseServer.USER,
          "--pwfile=" + folder.resolve("password"),
          "--auth=scram-sha-256",
          "--encoding=UTF8",
          "--locale=C",
          "--locale-provider=icu",
          "--icu-locale=en-US",
          "--no-sync");
    }

    @Override
    ProcessBuilder serve(Path folder, int port) {
      return unprivileged(
          "postgres",
          "-D",
          "data",
          "--port=" + port,
          "--listen_addresses=127.0.0.1",
          "--unix_socket_directories=",
          "--dynamic_shared_memory_type=mmap",
          "--fsync=off",
          "--max_connections=250");
    }
  },

  MARIADB("mariadb", "mysql", "mariadb-server-core", List.of("mariadb-install-db", "mariadbd")) {
    @Override
    ProcessBuilder initialize(Path folder, String password) throws IOException {
      String account = DatabaseServer.USER + "@'127.0.0.1'";
      Files.write(
          folder.resolve("init.sql"),
          List.of(
              "CREATE USER " + account + " IDENTIFIED BY '" + password + "';",
              "GRANT ALL ON *.* TO " + account + " WITH GRANT OPTION;"));
      return mariadb("mariadb-install-db", folder, "--skip-test-db");
    }

    @Override
    ProcessBuilder serve(Path folder, int port) {
      return mariadb(
          "mariadbd",
          folder,
          "--port=" + port,
          "--bind-address=127.0.0.1",
          "--socket=" + folder.resolve("socket"),
          "--init-file=" + folder.resolve("init.sql"),
          "--character-set-server=utf8mb4",
          "--default-time-zone=+09:00",
          "--innodb-flush-log-at-trx-commit=0",
          "--debug-no-sync");
    }
  };

  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private final String scheme;
  private final String firstDatabase;
  private final String debianPackage;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> programs;

  DatabaseProduct(
      String scheme, String firstDatabase, String debianPackage, List<String> programs) {
    this.scheme = scheme;
    this.firstDatabase = firstDatabase;
    this.debianPackage = debianPackage;
    this.programs = programs;
  }

  /** Why this machine cannot run it, if it cannot. */
  public Optional<String> whyAbsent() {
    return programs.stream()
        .filter(program -> find(program).isEmpty())
        .findFirst()
        .map(program -> program + " is missing: install the package " + debianPackage + ".");
  }

  String scheme() {
    return scheme;
  }

  String firstDatabase() {
    return firstDatabase;
  }

  abstract ProcessBuilder initialize(Path folder, String password) throws IOException;

  abstract ProcessBuilder serve(Path folder, int port);

  /** PostgreSQL refuses to run as root. */
  private static ProcessBuilder unprivileged(String program, String... arguments) {
    List<String> command = new ArrayList<>();
    if (ROOT) {
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    command.add(find(program).orElseThrow().toString());
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  private static ProcessBuilder mariadb(String program, Path folder, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(find(program).orElseThrow().toString());
    command.add("--no-defaults");
    command.add("--datadir=" + folder.resolve("data"));
    command.add("--tmpdir=" + folder);
    command.add("--user=" + System.getProperty("user.name"));
    command.add("--skip-name-resolve");
    command.add("--innodb-log-file-size=8M");
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  private static Optional<Path> find(String program) {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    Stream<String> newestFirst =
        Arrays.stream(versions == null ? new File[0] : versions)
            .sorted(Comparator.reverseOrder())
            .map(version -> version + "/bin");
    Stream<String> path = Arrays.stream((System.getenv("PATH") + ":/usr/sbin").split(":", -1));
    return Stream.concat(newestFirst, path)
        .map(directory -> Path.of(directory, program))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
