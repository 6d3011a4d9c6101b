package org.polyring.schemes;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;

/**
 * Makes keys for a secret that is the sum of several parties' secrets, so that only all of them
 * together can decrypt (Mouchet, Troncoso-Pastoriza, Bossuat and Hubaux, "Multiparty homomorphic
 * encryption from ring-learning-with-errors", 2021). The parties are trusted to follow the protocol.
 *
 * <p>Each party makes the same committee, takes a {@link #newParty}, and sends its shares to the
 * others. Anyone may combine them. A committee holds no secret, and is immutable and thread-safe.
 */
public final class Committee {
  /** Among Galois elements, the public key. */
  static final int PUBLIC_KEY = 0;

  final RlweParameters parameters;

  /** The level of each evaluation key. A first share has the public key's group, and then these. */
  final SortedMap<Integer, Integer> levels;

  private final byte[] seed;

  Committee(RlweParameters parameters, byte[] seed, KeyRequest request) {
    if (parameters.parties() < 2) {
      throw new IllegalArgumentException(
          "the parameters allow for the noise of one party; build them with parties(n)");
    }
    if (request.hasBootstrapping()) {
      throw new IllegalArgumentException("a committee cannot make bootstrapping keys");
    }
    Checks.range(
        "the length of the seed", seed.length, Encryption.SEED_BYTES, Encryption.SEED_BYTES);
    this.parameters = parameters;
    this.levels = request.levels(parameters);
    this.seed = seed.clone();
    EvaluationKeys.requireRoom(levels.size(), parameters.keyBytes(request));
  }

  /** Draws the secrets of one party. */
  public Party newParty() {
    return new Party(this, SecretKey.generate(parameters));
  }

  /** The joint public key, from the first share of every party. */
  public PublicKey publicKey(List<Share> firstShares) {
    long fingerprint = checkFirst(firstShares);
    Ring ring = parameters.encryption.get().publicKeyRing();
    NttPoly body = Share.sum(firstShares, 0, ring, 1).get(0);
    return new PublicKey(parameters, fingerprint, seedOf(PUBLIC_KEY), body);
  }

  /** The joint evaluation keys. Without multiplication, the second shares are not looked at. */
  public EvaluationKeys evaluationKeys(List<Share> firstShares, List<Share> secondShares) {
    long fingerprint = checkFirst(firstShares);
    SortedMap<Integer, SwitchingKey> keys = new TreeMap<>();
    for (Map.Entry<Integer, Integer> entry : levels.entrySet()) {
      int g = entry.getKey();
      KeySwitch plan = parameters.keySwitch(entry.getValue());
      keys.put(
          g,
          g == KeyRequest.RELINEARIZATION
              ? relinearizationKey(plan, firstShares, secondShares)
              : SwitchingKey.seeded(
                  plan, g, seedOf(g), sum(firstShares, 1 + keys.size(), plan, 1)));
    }
    return new EvaluationKeys(parameters, fingerprint, keys, List.of());
  }

  private SwitchingKey relinearizationKey(KeySwitch plan, List<Share> first, List<Share> second) {
    long joint = checkFirst(first);
    Fingerprints.common(
        joint, Share.jointFingerprint(parameters, second, topic(joint), "this second round"));
    List<NttPoly> pairs = relinearizationPairs(plan, first);
    List<NttPoly> bodies = sum(second, 0, plan, 1);
    return SwitchingKey.of(
        plan,
        KeyRequest.RELINEARIZATION,
        IntStream.range(0, bodies.size())
            .mapToObj(i -> List.of(bodies.get(i), pairs.get(2 * i + 1)))
            .toList());
  }

  /** The first round's sums h0 and h1 of each digit, in turn. */
  static List<NttPoly> relinearizationPairs(KeySwitch plan, List<Share> firstShares) {
    return sum(firstShares, 1, plan, 2);
  }

  private static List<NttPoly> sum(List<Share> shares, int group, KeySwitch plan, int perDigit) {
    return Share.sum(shares, group, plan.extendedRing(), perDigit * plan.digitCount());
  }

  /** Returns the fingerprint of the joint secret. */
  long checkFirst(List<Share> shares) {
    return Share.jointFingerprint(
        parameters, shares, topic(Fingerprints.NONE), "the first round with this seed and request");
  }

  /** Names a round: the first by no secret, and the second by the joint one. */
  long topic(long joint) {
    ByteBuffer bytes = ByteBuffer.allocate(seed.length + Long.BYTES * (1 + levels.size()));
    bytes.put(seed).putLong(joint);
    levels.forEach((g, level) -> bytes.putInt(g).putInt(level));
    return Fingerprints.of(bytes.array());
  }

  /** The seed of one key's masks, which all parties share. */
  byte[] seedOf(int g) {
    return Fingerprints.sha256()
        .digest(
            ByteBuffer.allocate(seed.length + Integer.BYTES).put(seed).putInt(g).array());
  }
}
