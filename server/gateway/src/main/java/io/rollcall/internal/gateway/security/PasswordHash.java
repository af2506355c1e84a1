package io.rollcall.internal.gateway.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.ongres.saslprep.SASLprep;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * A salted, slow hash: a SCRAM verifier (RFC 5802), or the bare PBKDF2 of earlier releases. Its
 * text has no character that a shell or TOML would touch.
 */
public final class PasswordHash {
  /** The most that pgjdbc and node-postgres will compute. */
  static final int ITERATIONS = 100_000;

  static final int SALT_BYTES = 16;
  private static final int HASH_BITS = 256;
  private static final Pattern BARE =
      Pattern.compile("pbkdf2-sha256:([1-9][0-9]{3,6}):([\\w-]{22}):([\\w-]{43})");
  private static final Pattern VERIFIER =
      Pattern.compile("scram-sha-256:([1-9][0-9]{3,6}):([\\w-]{22}):([\\w-]{43}):([\\w-]{43})");

  private final int iterations;
  private final byte[] salt;
  private final byte[] hash;
  private final byte @Nullable [] serverKey;

  private PasswordHash(int iterations, byte[] salt, byte[] hash, byte @Nullable [] serverKey) {
    this.iterations = iterations;
    this.salt = salt;
    this.hash = hash;
    this.serverKey = serverKey;
  }

  public static PasswordHash of(String password) {
    byte[] salt = RandomBytes.of(SALT_BYTES);
    byte[] salted = derive(prepared(password), salt, ITERATIONS);
    return new PasswordHash(ITERATIONS, salt, storedKey(salted), hmac(salted, "Server Key"));
  }

  /** A verifier that no password meets. */
  static PasswordHash unmatched(byte[] salt) {
    return new PasswordHash(
        ITERATIONS, salt, RandomBytes.of(HASH_BITS / 8), RandomBytes.of(HASH_BITS / 8));
  }

  public static Optional<PasswordHash> parse(String text) {
    Base64.Decoder base64 = Base64.getUrlDecoder();
    return Stream.of(VERIFIER, BARE)
        .map(form -> form.matcher(text.strip()))
        .filter(Matcher::matches)
        .findFirst()
        .map(
            parts ->
                new PasswordHash(
                    Integer.parseInt(parts.group(1)),
                    base64.decode(parts.group(2)),
                    base64.decode(parts.group(3)),
                    parts.groupCount() == 4 ? base64.decode(parts.group(4)) : null));
  }

  public String text() {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    String shared =
        iterations + ":" + base64.encodeToString(salt) + ":" + base64.encodeToString(hash);
    return serverKey == null
        ? "pbkdf2-sha256:" + shared
        : "scram-sha-256:" + shared + ":" + base64.encodeToString(serverKey);
  }

  /** A bare hash is SCRAM's salted password, with which whoever read it could log in. */
  boolean isVerifier() {
    return serverKey != null;
  }

  boolean matches(String password) {
    return MessageDigest.isEqual(
        hash,
        isVerifier()
            ? storedKey(derive(prepared(password), salt, iterations))
            : derive(password, salt, iterations));
  }

  /** The end of SCRAM's first answer. */
  String challenge() {
    return "s=" + Base64.getEncoder().encodeToString(salt) + ",i=" + iterations;
  }

  boolean isProvedBy(byte[] proof, String exchange) {
    byte[] clientKey = hmac(hash, exchange);
    for (int i = 0; i < clientKey.length && i < proof.length; i++) {
      clientKey[i] ^= proof[i];
    }
    return proof.length == clientKey.length
        && MessageDigest.isEqual(hash, Hashing.sha256().hashBytes(clientKey).asBytes());
  }

  byte[] signature(String exchange) {
    return hmac(requireNonNull(serverKey), exchange);
  }

  /** As in PostgreSQL and its clients, a password that SASLprep refuses counts as it is. */
  private static String prepared(String password) {
    try {
      String normal = new SASLprep().prepareStored(password);
      return normal.isEmpty() ? password : normal;
    } catch (IllegalArgumentException | IndexOutOfBoundsException refused) {
      return password;
    }
  }

  private static byte[] storedKey(byte[] salted) {
    return Hashing.sha256().hashBytes(hmac(salted, "Client Key")).asBytes();
  }

  private static byte[] hmac(byte[] key, String text) {
    return Hashing.hmacSha256(key).hashString(text, UTF_8).asBytes();
  }

  private static byte[] derive(String password, byte[] salt, int iterations) {
    try {
      return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
          .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BITS))
          .getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java lacks PBKDF2.", e);
    }
  }
}
