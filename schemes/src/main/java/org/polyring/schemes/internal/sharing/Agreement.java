package org.polyring.schemes.internal.sharing;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.SortedMap;
import org.polyring.NttPoly;
import org.polyring.rns.KeySwitch;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Share;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.keys.Encryption;
import org.polyring.schemes.internal.keys.KeySpace;

/** What all parties have agreed on: the keys to make, and the seed of their masks. Immutable. */
final class Agreement {
  /** Among Galois elements, the public key. */
  static final int PUBLIC_KEY = 0;

  final KeySpace space;

  /** The level of each evaluation key. A first share has the public key's group, and then these. */
  final SortedMap<Integer, Integer> levels;

  private final byte[] seed;

  Agreement(KeySpace space, byte[] seed, KeyRequest request) {
    if (space.parameters.parties() < 2) {
      throw new IllegalArgumentException(
          "the parameters allow for the noise of one party; build them with parties(n)");
    }
    if (request.hasBootstrapping()) {
      throw new IllegalArgumentException("a committee cannot make bootstrapping keys");
    }
    Checks.range(
        "the length of the seed", seed.length, Encryption.SEED_BYTES, Encryption.SEED_BYTES);
    this.space = space;
    this.levels = space.levels(request);
    this.seed = seed.clone();
    KeySpace.requireRoom(levels.size(), space.bytes(request));
  }

  Round firstRound(List<Share> shares) {
    return new Round(
        space, shares, topic(Fingerprints.NONE), "the first round with this seed and request");
  }

  /** The first round's sums h0 and h1 of each digit of the relinearization key, in turn. */
  static List<NttPoly> relinearizationPairs(Round first, KeySwitch plan) {
    return first.sum(1, plan, 2);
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
