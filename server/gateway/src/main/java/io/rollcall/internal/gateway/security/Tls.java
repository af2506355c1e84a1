package io.rollcall.internal.gateway.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.grpc.Attributes;
import io.netty.handler.ssl.ApplicationProtocolConfig;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.rollcall.internal.protocol.Trust;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A server's side of TLS.
 *
 * @param authorities PEM files that its own node trusts when it joins other servers
 */
public record Tls(SslContext context, List<Path> authorities) {
  /** On a gRPC connection that came over TLS. */
  public static final Attributes.Key<Boolean> ENCRYPTED = Attributes.Key.create("encrypted");

  private static final Pattern PRIVATE_KEY = Pattern.compile("-BEGIN PRIVATE KEY-+([^-]+)");

  /** Throws a sentence. */
  public static Tls load(Path certificate, Path key, @Nullable Path authority) throws IOException {
    PublicKey certified = Trust.read(certificate).get(0).getPublicKey();
    if (authority != null) {
      Trust.read(authority);
    }
    if (!Files.isReadable(key)) {
      throw new IOException("The file " + key + " does not exist, or cannot be read.");
    }
    SslContext context = context(certificate, key);
    if (!belongTogether(certified, key)) {
      throw new IOException(
          "The key " + key + " does not belong to the first certificate in " + certificate + ".");
    }
    return new Tls(context, List.of(authority == null ? certificate : authority));
  }

  /** Otherwise the server would start, and then fail every handshake. */
  private static boolean belongTogether(PublicKey certified, Path key) throws IOException {
    Matcher pem = PRIVATE_KEY.matcher(Files.readString(key, ISO_8859_1));
    if (!pem.find()) {
      throw unreadable(key);
    }
    String kind = certified.getAlgorithm();
    try {
      Signature signature =
          Signature.getInstance(
              kind.equals("EC") ? "SHA256withECDSA" : kind.equals("RSA") ? "SHA256withRSA" : kind);
      signature.initSign(
          KeyFactory.getInstance(kind)
              .generatePrivate(
                  new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1)))));
      byte[] signed = signature.sign();
      signature.initVerify(certified);
      return signature.verify(signed);
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  private static IOException unreadable(Path key) {
    return new IOException(
        "The file "
            + key
            + " is no unencrypted PKCS #8 key (BEGIN PRIVATE KEY); 'openssl pkcs8 -topk8 -nocrypt' converts one.");
  }

  private static SslContext context(Path certificate, Path key) throws IOException {
    try {
      return SslContextBuilder.forServer(certificate.toFile(), key.toFile())
          .sslProvider(SslProvider.JDK)
          .protocols("TLSv1.3", "TLSv1.2")
          // HTTP/2 is for gRPC alone, which offers nothing else. A browser offers both.
          .applicationProtocolConfig(
              new ApplicationProtocolConfig(
                  ApplicationProtocolConfig.Protocol.ALPN,
                  ApplicationProtocolConfig.SelectorFailureBehavior.NO_ADVERTISE,
                  ApplicationProtocolConfig.SelectedListenerFailureBehavior.ACCEPT,
                  ApplicationProtocolNames.HTTP_1_1,
                  ApplicationProtocolNames.HTTP_2,
                  "postgresql"))
          .build();
    } catch (IllegalArgumentException | IOException e) {
      throw unreadable(key);
    }
  }
}
