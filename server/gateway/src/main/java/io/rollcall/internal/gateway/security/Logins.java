package io.rollcall.internal.gateway.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.rollcall.internal.catalog.Rights;
import io.rollcall.internal.protocol.ErrorCode;
import io.rollcall.internal.protocol.RollcallException;
import io.rollcall.internal.protocol.TableFilter;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks users. Without any, everybody is an admin. It may block. Thread-safe. */
public final class Logins {
  private static final Logger LOG = LoggerFactory.getLogger(Logins.class);
  public static final int MAX_LENGTH = 1024;
  private static final int HASH_PATIENCE_SECONDS = 10;

  private final Map<String, User> users;
  private final HashFunction keyed;

  /**
   * By user, a keyed digest of the password once it has passed: a pool must not pay for each login.
   */
  private final Map<String, String> proven = new ConcurrentHashMap<>();

  private final Cache<Source, Throttle> throttles =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(20_000)
          .expireAfterAccess(Duration.ofMinutes(15))
          .build();

  /** Guessing must leave processors for statements. */
  private final Semaphore hashing =
      new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);

  private volatile long hashMillis = 100;

  private record Source(String user, InetAddress peer) {}

  public Logins(Map<String, User> users) {
    this.users = Map.copyOf(users);
    keyed = Hashing.hmacSha256(RandomBytes.of(32));
  }

  public boolean areRequired() {
    return !users.isEmpty();
  }

  /** For work that a user left behind, such as a schedule. Empty if there is no such user now. */
  public Optional<Rights> rightsOf(@Nullable String user) {
    if (!areRequired()) {
      return Optional.of(new Rights(user, Rights.Role.ADMIN, TableFilter.ALL));
    }
    return Optional.ofNullable(user).map(users::get).map(User::rights);
  }

  /** The rights of whoever gives the login. */
  public Rights check(Credentials given) {
    Login login = given.login();
    if (!areRequired()) {
      return new Rights(
          login == null || login.user().isEmpty() ? null : login.user(),
          Rights.Role.ADMIN,
          TableFilter.ALL);
    }
    if (login == null || login.password().isEmpty()) {
      throw ErrorCode.LOGIN_NEEDED.error("This server needs a user and a password.");
    }
    if (login.user().length() > MAX_LENGTH || login.password().length() > MAX_LENGTH) {
      throw wrong();
    }
    return attempt(
        login.user(),
        given.peer(),
        user -> {
          if (user == null) {
            takeAsLongAsAHash();
          }
          return user != null && matches(user, login);
        });
  }

  /** Whether the user's hash is of the older kind, which only the password itself can meet. */
  public boolean needsPassword(String name) {
    User user = users.get(name);
    return user != null && !user.password().isVerifier();
  }

  /** A name without a verifier gets as good a challenge as any, and then fails. */
  public ScramLogin beginScram(String name, String firstMessage) {
    User user = users.get(name);
    return new ScramLogin(
        user != null && user.password().isVerifier()
            ? user.password()
            : PasswordHash.unmatched(
                Arrays.copyOf(
                    keyed.hashString("salt:" + name, UTF_8).asBytes(), PasswordHash.SALT_BYTES)),
        firstMessage);
  }

  public ScramLogin.Accepted finishScram(
      String name, InetAddress peer, ScramLogin login, String lastMessage) {
    Optional<String> answer = login.check(lastMessage);
    if (needsPassword(name)) {
      LOG.warn(
          "User {} needs TLS for PostgreSQL's protocol, or a new hash from 'rollcall hash-password'.",
          name);
    }
    return new ScramLogin.Accepted(
        attempt(name, peer, user -> answer.isPresent()), answer.orElseThrow());
  }

  private Rights attempt(String name, InetAddress peer, Predicate<@Nullable User> passes) {
    Throttle throttle = throttles.get(new Source(name, peer), unused -> new Throttle());
    // One attempt at a time, or a thousand guesses could pass before the first has failed.
    synchronized (throttle) {
      long seconds = throttle.secondsLeft(System.nanoTime());
      if (seconds > 0) {
        throw ErrorCode.LOGIN_REFUSED.error(
            "Too many logins under this name have failed; try again in %d s.", seconds);
      }
      User user = users.get(name);
      if (passes.test(user) && user != null) {
        throttle.succeeded();
        return user.rights();
      }
      throttle.failed(System.nanoTime());
      // An unknown name may be a password in the wrong field.
      LOG.warn(
          "A login as {} from {} failed.",
          user == null ? "an unknown user" : name,
          peer.getHostAddress());
      throw wrong();
    }
  }

  /**
   * What a user shows in place of the password, on a connection that is open. It dies with the
   * server.
   */
  public String ticket(Rights rights) {
    return areRequired() ? digest("ticket:" + rights.user()) : "";
  }

  /** Refuses a request on a connection that somebody else opened. */
  public void checkOwner(Rights owner, Credentials given) {
    if (areRequired()
        && !same(ticket(owner), given.ticket())
        && !Objects.equals(check(given).user(), owner.user())) {
      throw ErrorCode.LOGIN_REFUSED.error("The connection is another user's.");
    }
  }

  private boolean matches(User user, Login login) {
    String digest = digest("password:" + login.password());
    if (same(digest, proven.getOrDefault(login.user(), ""))) {
      return true;
    }
    try {
      if (!hashing.tryAcquire(HASH_PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        throw ErrorCode.TOO_BUSY.error(
            "The server is checking too many logins; try again shortly.");
      }
    } catch (InterruptedException e) {
      throw stopping(e);
    }
    try {
      long start = System.nanoTime();
      boolean right = user.password().matches(login.password());
      hashMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
      if (right) {
        proven.put(login.user(), digest);
      }
      return right;
    } finally {
      hashing.release();
    }
  }

  /** So that the delay does not tell which names exist. */
  private void takeAsLongAsAHash() {
    try {
      Thread.sleep(hashMillis);
    } catch (InterruptedException e) {
      throw stopping(e);
    }
  }

  private String digest(String text) {
    return keyed.hashString(text, UTF_8).toString();
  }

  private static boolean same(String expected, String given) {
    return MessageDigest.isEqual(expected.getBytes(UTF_8), given.getBytes(UTF_8));
  }

  private static RollcallException wrong() {
    return ErrorCode.LOGIN_REFUSED.error("The user or the password is wrong.");
  }

  private static RollcallException stopping(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return ErrorCode.CANCELLED.error("The server is stopping.").causedBy(cause);
  }
}
