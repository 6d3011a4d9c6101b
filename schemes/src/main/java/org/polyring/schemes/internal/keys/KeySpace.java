package org.polyring.schemes.internal.keys;

import java.nio.ByteBuffer;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Lazy;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Heap;
import org.polyring.schemes.internal.chain.Chain;

/** What the keys of one set of parameters have in common. Immutable and thread-safe. */
public final class KeySpace {
  /** The keys that a bootstrap uses: the usual kinds, and the two of its sparse secret. */
  public record Bootstrapping(
      KeyRequest request, long encapsulationBytes, Lazy<Encapsulation> encapsulation) {}

  /** As many as a header can list. */
  private static final int MAX_KEYS = 10_000;

  public final RlweParameters parameters;
  public final Chain chain;
  public final Encryption encryption;
  private final Identity identity;
  private final @Nullable Bootstrapping bootstrapping;

  public KeySpace(
      RlweParameters parameters,
      Identity identity,
      Chain chain,
      @Nullable Bootstrapping bootstrapping) {
    this.parameters = parameters;
    this.identity = identity;
    this.chain = chain;
    this.encryption = new Encryption(chain, parameters.freshLevel());
    this.bootstrapping = bootstrapping;
  }

  boolean canBootstrap() {
    return bootstrapping != null;
  }

  private Bootstrapping bootstrapping() {
    if (bootstrapping == null) {
      throw new IllegalArgumentException("these parameters were not built for bootstrapping");
    }
    return bootstrapping;
  }

  public Encapsulation encapsulation() {
    return bootstrapping().encapsulation.get();
  }

  /** The level of each key of a request by Galois element, those of bootstrapping included. */
  public SortedMap<Integer, Integer> levels(KeyRequest request) {
    KeyRequest all = request.hasBootstrapping() ? request.and(bootstrapping().request) : request;
    return all.levels(parameters);
  }

  /** The memory that the keys of a request take. */
  public long bytes(KeyRequest request) {
    long bytes = levels(request).values().stream().mapToLong(chain::keyBytes).sum();
    return bytes + (request.hasBootstrapping() ? bootstrapping().encapsulationBytes : 0);
  }

  /** Refuses keys that cannot be held, before any of them is made or read. */
  public static void requireRoom(int count, long bytes) {
    Checks.range("the number of keys", count, 0, MAX_KEYS);
    Heap.requireRoom("the keys", bytes, "ask for fewer keys or lower levels");
  }

  /** Refuses an object of other parameters. */
  public void requireOwn(String what, RlweParameters actual) {
    if (!identity.accepts(actual.fingerprint())) {
      throw new IllegalArgumentException(
          "%s belongs to other parameters: %s, not %s".formatted(what, actual, parameters));
    }
  }

  /** Reads the fingerprint that starts a stored key or ciphertext, and refuses another. */
  public void requireOwn(String what, ByteBuffer fields) {
    long actual = fields.getLong();
    if (!identity.accepts(actual)) {
      throw new IllegalArgumentException("%s belongs to parameters %016x, but these are %016x; %s"
          .formatted(what, actual, identity.fingerprint(), identity.advice()));
    }
  }

  public RlweSecretKey own(SecretKey key) {
    requireOwn("the secret key", key.parameters());
    return Checks.ours(key, RlweSecretKey.class);
  }

  public RlwePublicKey own(PublicKey key) {
    requireOwn("the public key", key.parameters());
    return Checks.ours(key, RlwePublicKey.class);
  }

  public KeySet own(EvaluationKeys keys) {
    requireOwn("the set of evaluation keys", keys.parameters());
    return Checks.ours(keys, KeySet.class);
  }
}
