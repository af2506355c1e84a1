package io.rollcall.internal.gateway.config;

import io.rollcall.internal.protocol.Names;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One of {@code [notify]}: where alerts may send notices. The URL is a secret. */
public record NotifyTarget(String name, URI url, Format format) {
  public enum Format {
    ALERTMANAGER,
    SLACK,
    JSON
  }

  /** By folded name. */
  static Map<String, NotifyTarget> read(Section listed) throws IOException {
    Map<String, NotifyTarget> targets = new TreeMap<>();
    for (String name : listed.keys()) {
      Section section = listed.section(name);
      section.allow("url", "format");
      NotifyTarget target = new NotifyTarget(name, url(section), format(section));
      if (targets.put(Names.fold(name), target) != null) {
        throw listed.mistake(name, "there is already a target '" + Names.fold(name) + "'");
      }
    }
    return targets;
  }

  private static URI url(Section section) throws IOException {
    try {
      return HttpRequest.newBuilder(URI.create(section.requiredText("url").strip())).build().uri();
    } catch (IllegalArgumentException holdsTheUrl) {
      throw section.mistake("url", "url must be like https://HOST/PATH");
    }
  }

  private static Format format(Section section) throws IOException {
    String label = section.requiredText("format");
    return Stream.of(Format.values())
        .filter(each -> Names.fold(each.name()).equals(label))
        .findFirst()
        .orElseThrow(() -> section.mistake("format", "format must be alertmanager, slack or json"));
  }

  @Override
  public String toString() {
    return name;
  }
}
