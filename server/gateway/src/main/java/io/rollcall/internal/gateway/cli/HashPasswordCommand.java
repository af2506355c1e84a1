package io.rollcall.internal.gateway.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.rollcall.internal.gateway.security.Logins;
import io.rollcall.internal.gateway.security.PasswordHash;
import io.rollcall.internal.gateway.shell.Shell;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** {@code rollcall hash-password}. */
@Command(
    name = "hash-password",
    description =
        "Reads a password from standard input, and prints a password_hash for the configuration.")
final class HashPasswordCommand implements Callable<Integer> {
  @Override
  public Integer call() throws IOException {
    String password =
        Shell.hasTerminal() ? askTwice(requireNonNull(System.console())) : firstLine();
    if (password.isEmpty() || password.length() > Logins.MAX_LENGTH) {
      throw new IOException("A password has 1 to " + Logins.MAX_LENGTH + " characters.");
    }
    System.out.println(PasswordHash.of(password).text());
    return 0;
  }

  private static String askTwice(Console console) throws IOException {
    char[] first = console.readPassword("Password: ");
    if (first != null && !Arrays.equals(first, console.readPassword("Again: "))) {
      throw new IOException("The two passwords differ.");
    }
    return first == null ? "" : new String(first);
  }

  private static String firstLine() throws IOException {
    try {
      String line =
          new BufferedReader(new InputStreamReader(System.in, UTF_8.newDecoder())).readLine();
      return line == null ? "" : line.replaceFirst("^\\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new IOException("The password is not in UTF-8.", e);
    }
  }
}
