package io.rollcall.internal.engines.jdbc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a database is, and who we are there. The URL may hold passwords too. */
public record DatabaseLogin(String url, @Nullable String user, @Nullable String password) {
  private static final String HIDDEN = "***";
  private static final List<Pattern> SECRETS_IN_URL =
      List.of(
          Pattern.compile("(?i)(?:password|pwd|secret|token)\\w*=([^&;]+)"),
          Pattern.compile("//[^/:@]*:(.+)@"),
          Pattern.compile(":\\w+/([^/@]+)@"));

  /** The text without the URL or any password, fit for a message. */
  public String scrub(String text) {
    List<String> secrets = new ArrayList<>();
    if (password != null && !password.isEmpty()) {
      secrets.add(password);
    }
    for (Pattern pattern : SECRETS_IN_URL) {
      pattern.matcher(url).results().forEach(match -> secrets.add(match.group(1)));
    }
    secrets.sort(Comparator.comparingInt(String::length).reversed());
    String scrubbed = text.replace(url, "its URL");
    for (String secret : secrets) {
      scrubbed = scrubbed.replace(secret, HIDDEN);
    }
    return scrubbed;
  }

  @Override
  public String toString() {
    return "DatabaseLogin[user=" + user + "]";
  }
}
