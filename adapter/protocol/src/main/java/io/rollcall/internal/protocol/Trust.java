package io.rollcall.internal.protocol;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;

/**
 * Whom a driver or a node takes for a server. It never touches the JVM's default SSLContext, which
 * is the host's.
 */
public final class Trust {
  private Trust() {}

  /** The certificates of a PEM file, of which there is at least one. Throws a sentence. */
  public static List<X509Certificate> read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      List<X509Certificate> found =
          CertificateFactory.getInstance("X.509").generateCertificates(in).stream()
              .map(X509Certificate.class::cast)
              .toList();
      if (found.isEmpty()) {
        throw new CertificateException("The file is empty.");
      }
      return found;
    } catch (CertificateException e) {
      throw new IOException("The file " + file + " holds no certificate in PEM form.", e);
    } catch (IOException e) {
      throw new IOException("The file " + file + " does not exist, or cannot be read.", e);
    }
  }

  /** Why a handshake failed, in the user's terms. */
  public static String explain(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String reason = String.valueOf(cause.getMessage());
    if (reason.contains("not an SSL/TLS record") || reason.contains("unrecognized SSL message")) {
      return "the server does not use TLS";
    }
    return reason.contains("certification path")
        ? "the server's certificate is not trusted; give its authority as tls_ca"
        : reason;
  }

  /** Trusts these certificates and no others; or, given none, what the JVM trusts. */
  public static TrustManagerFactory in(List<X509Certificate> certificates)
      throws GeneralSecurityException, IOException {
    TrustManagerFactory factory =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    KeyStore store = null;
    if (!certificates.isEmpty()) {
      store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate certificate : certificates) {
        store.setCertificateEntry("trusted-" + store.size(), certificate);
      }
    }
    factory.init(store);
    return factory;
  }
}
