package io.rollcall.internal.gateway.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.protocol.ErrorCode;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's side of one SCRAM-SHA-256 exchange (RFC 5802), without channel binding. */
public final class ScramLogin {
  public static final String MECHANISM = "SCRAM-SHA-256";

  private static final int NONCE_BYTES = 18;
  private static final Pattern FIRST =
      Pattern.compile("(?<header>[ny],,)(?<bare>n=[^,]*,r=(?<nonce>[!-+\\--~]+)(?:,.*)?)");
  private static final Pattern LAST =
      Pattern.compile(
          "(?<signed>c=(?<header>[^,]*),r=(?<nonce>[^,]*)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/]{43}=)");

  private final PasswordHash verifier;
  private final String header;
  private final String nonce;
  private final String clientFirst;

  /** A login that has succeeded, and what shows the client that the server knew its verifier. */
  public record Accepted(Rights rights, String lastAnswer) {}

  ScramLogin(PasswordHash verifier, String firstMessage) {
    Matcher first = matched(FIRST, firstMessage);
    this.verifier = verifier;
    header = Base64.getEncoder().encodeToString(first.group("header").getBytes(UTF_8));
    nonce = first.group("nonce") + Base64.getEncoder().encodeToString(RandomBytes.of(NONCE_BYTES));
    clientFirst = first.group("bare");
  }

  public String firstAnswer() {
    return "r=" + nonce + "," + verifier.challenge();
  }

  /** The last answer, unless the proof is wrong. */
  Optional<String> check(String lastMessage) {
    Matcher last = matched(LAST, lastMessage);
    String exchange = clientFirst + "," + firstAnswer() + "," + last.group("signed");
    return last.group("header").equals(header)
            && last.group("nonce").equals(nonce)
            && verifier.isProvedBy(Base64.getDecoder().decode(last.group("proof")), exchange)
        ? Optional.of("v=" + Base64.getEncoder().encodeToString(verifier.signature(exchange)))
        : Optional.empty();
  }

  private static Matcher matched(Pattern form, String message) {
    Matcher parts = form.matcher(message);
    if (!parts.matches()) {
      throw ErrorCode.PROTOCOL_VIOLATION.error(
          "The SCRAM message is malformed, or asks for channel binding.");
    }
    return parts;
  }
}
