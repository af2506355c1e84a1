package io.rollcall.internal.gateway.config;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.gateway.security.NodeToken;
import io.rollcall.internal.gateway.security.PasswordHash;
import io.rollcall.internal.gateway.security.Tls;
import io.rollcall.internal.gateway.security.User;
import io.rollcall.node.internal.config.Access;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code [users]}, {@code [[node_tokens]]}, {@code [tls]} and {@code [console]}. */
public record Security(
    Map<String, User> users, List<NodeToken> tokens, @Nullable Tls tls, List<String> hostNames) {
  public static final Security NONE = new Security(Map.of(), List.of(), null, List.of());

  private static final Pattern USER_NAME = Pattern.compile("[^:\\p{Cntrl}]{1,128}");

  static Security read(Section top) throws IOException {
    Section listed = top.section("users");
    Map<String, User> users = new HashMap<>();
    for (String name : listed.keys()) {
      if (!USER_NAME.matcher(name).matches()) {
        throw listed.mistake(name, "a user's name has 1 to 128 characters, and no colon");
      }
      users.put(name, user(name, listed.section(name)));
    }
    List<NodeToken> tokens = new ArrayList<>();
    for (Section token : top.sections("node_tokens")) {
      tokens.add(token(token));
    }
    return new Security(
        Map.copyOf(users),
        List.copyOf(tokens),
        top.keys().contains("tls") ? tls(top) : null,
        hostNames(top.section("console")));
  }

  private static List<String> hostNames(Section section) throws IOException {
    section.allow("hosts");
    return section.keys().contains("hosts") ? List.copyOf(section.texts("hosts")) : List.of();
  }

  private static User user(String name, Section section) throws IOException {
    section.allow("password_hash", "role", "rules");
    PasswordHash hash =
        PasswordHash.parse(section.requiredText("password_hash"))
            .orElseThrow(
                () ->
                    section.mistake(
                        "password_hash",
                        "password_hash must be what 'rollcall hash-password' prints"));
    String label = Objects.requireNonNullElse(section.text("role"), "reader");
    Rights.Role role =
        Stream.of(Rights.Role.values())
            .filter(each -> each.label().equals(label))
            .findFirst()
            .orElseThrow(() -> section.mistake("role", "role must be reader, writer or admin"));
    if (role != Rights.Role.ADMIN && !section.keys().contains("rules")) {
      throw section.mistake(
          "rules",
          "user " + name + " is no admin, and so needs rules, such as [\"app.*\", \"jvm.*\"]");
    }
    return new User(hash, new Rights(name, role, section.rules(true)));
  }

  private static NodeToken token(Section section) throws IOException {
    section.allow("token", "services");
    try {
      return new NodeToken(
          Access.checkToken(section.requiredText("token")),
          section.keys().contains("services") ? Set.copyOf(section.texts("services")) : null);
    } catch (IllegalArgumentException e) {
      throw section.mistake("token", String.valueOf(e.getMessage()));
    }
  }

  private static Tls tls(Section top) throws IOException {
    Section section = top.section("tls");
    section.allow("certificate", "key", "ca");
    Path certificate = section.file("certificate");
    Path key = section.file("key");
    Path authority = section.keys().contains("ca") ? section.file("ca") : null;
    try {
      return Tls.load(certificate, key, authority);
    } catch (IOException e) {
      throw top.mistake("tls", String.valueOf(e.getMessage()));
    }
  }
}
