package org.polyring.schemes.internal.sharing;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.KeyPiece;
import org.polyring.schemes.ThresholdKey;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.RlweSecretKey;

/**
 * One party shares its secret among all by Shamir's scheme, and adds up what it is dealt (Mouchet,
 * Bertrand and Hubaux, "An efficient threshold access-structure for RLWE-based multiparty homomorphic
 * encryption", 2023).
 *
 * <p>All its randomness follows from the secret and the roster. So a piece that is made again fits
 * those that were sent before, and a party keeps nothing between dealing and collecting.
 */
final class Dealing {
  private final KeySpace space;
  private final RlweSecretKey key;
  private final Roster roster;

  Dealing(KeySpace space, RlweSecretKey key, Roster roster) {
    this.space = space;
    this.key = key;
    this.roster = roster;
  }

  /** A piece for each other party. */
  Map<Long, KeyPiece> pieces() {
    Map<Long, KeyPiece> pieces = new LinkedHashMap<>();
    try (Pads pads = newPads()) {
      for (long other : roster.others(key.fingerprint())) {
        NttPoly value = valueFor(other);
        pieces.put(
            other,
            new RlweKeyPiece(space, label(key.fingerprint(), other), pads.keyFor(other), value));
      }
    } catch (RuntimeException e) {
      pieces.values().forEach(KeyPiece::close);
      throw e;
    }
    return Collections.unmodifiableMap(pieces);
  }

  /** A party's threshold key, from a piece of each other party. It closes the pieces. */
  static ThresholdKey collect(KeySpace space, RlweSecretKey key, List<KeyPiece> given) {
    List<RlweKeyPiece> pieces =
        given.stream().map(piece -> Checks.ours(piece, RlweKeyPiece.class)).toList();
    List<Long> parties = Stream.concat(
            Stream.of(key.fingerprint()), pieces.stream().map(KeyPiece::sender))
        .distinct()
        .toList();
    pieces.forEach(piece -> requireAddressed(space, piece, key.fingerprint()));
    int others = space.parameters.parties() - 1;
    if (pieces.size() != others || parties.size() - 1 != others) {
      throw new IllegalArgumentException(
          "there are %d key pieces from %d other parties, but each of the %d others must give one"
              .formatted(pieces.size(), parties.size() - 1, others));
    }
    Roster roster = Roster.of(space, pieces.get(0).label.threshold(), parties);
    return new Dealing(space, key, roster).sum(pieces);
  }

  private static void requireAddressed(KeySpace space, RlweKeyPiece piece, long party) {
    space.requireOwn("a key piece", piece.space.parameters);
    if (piece.recipient() != party) {
      throw new IllegalArgumentException(
          "the key piece from party %016x is for party %016x, not %016x; each party must get only its own"
              .formatted(piece.sender(), piece.recipient(), party));
    }
  }

  private ThresholdKey sum(List<RlweKeyPiece> pieces) {
    long own = key.fingerprint();
    for (RlweKeyPiece piece : pieces) {
      if (!piece.label.equals(label(piece.sender(), own))) {
        throw new IllegalArgumentException(
            "the key pieces were made for different thresholds or committees; all parties must give keyPieces the same threshold and first shares");
      }
    }
    NttPoly sum = RlweKeyPiece.ring(space).zeroNtt();
    Pads pads = newPads();
    try {
      NttPoly kept = valueFor(own);
      kept.copyTo(sum);
      kept.wipe();
      pieces.forEach(piece -> pads.receive(piece.sender(), piece.addTo(sum)));
    } catch (RuntimeException e) {
      sum.wipe();
      pads.close();
      throw e;
    }
    pieces.forEach(KeyPiece::close);
    return new RlweThresholdKey(space, own, roster, pads, sum);
  }

  private RlweKeyPiece.Label label(long sender, long recipient) {
    return new RlweKeyPiece.Label(
        sender, recipient, roster.threshold(), roster.transcript().fingerprint());
  }

  private Pads newPads() {
    try (Prf prf = Prf.of(key.secret)) {
      return new Pads(prf.derive(Prf.Use.THRESHOLD_KEY, roster.transcript().digest()));
    }
  }

  private NttPoly valueFor(long party) {
    try (Prf prf = Prf.of(key.secret);
        Sampler sampler = prf.sampler(Prf.Use.SHAMIR, roster.transcript().digest())) {
      return key.secret.in(
          RlweKeyPiece.ring(space),
          s -> Shamir.evaluate(s, roster.threshold(), sampler, roster.point(party)));
    }
  }
}
