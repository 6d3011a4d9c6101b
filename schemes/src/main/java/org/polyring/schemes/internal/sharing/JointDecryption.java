package org.polyring.schemes.internal.sharing;

import java.nio.ByteBuffer;
import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.schemes.Share;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.keys.Encryption;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.RlweSecretKey;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Shape;

/** Decryption by all the parties, each of whom floods their share. Immutable. */
public final class JointDecryption {
  /** The phase of a ciphertext under the noise of all the shares, and its shape with that noise. */
  public record Opened(Poly phase, Shape shape) {}

  private final KeySpace space;
  private final Flooding flooding;

  public JointDecryption(Rules rules, KeySpace space) {
    this.space = space;
    this.flooding = new Flooding(rules, space);
  }

  /** c1·s + noise, for a party's s. */
  public Share share(Value a, RlweSecretKey key, int bits) {
    long topic = topic(a);
    underAllShares(a.shape(), bits);
    NttPoly mask = a.polynomials(space.chain).get(1);
    NttPoly share = key.secret.in(mask.ring(), s -> {
      NttPoly noise =
          Encryption.consume(flooding.sample(flooding.noise(a.shape(), bits), a.level()));
      return mask.multiplyAdd(s, noise, noise);
    });
    return new RlweShare(space, key.fingerprint(), topic, bits, List.of(List.of(share)));
  }

  public Opened combine(Value a, List<Share> given) {
    var shares = new Round(space, given, topic(a), "this ciphertext");
    Fingerprints.require(
        "the shares add up to secret key", shares.fingerprint(), a.shape().key());
    Shape shape = underAllShares(a.shape(), shares.floodingBits());
    NttPoly body = a.polynomials(space.chain).get(0);
    return new Opened(body.add(shares.sum(0, body.ring(), 1).get(0)).toCoefficients(), shape);
  }

  private Shape underAllShares(Shape a, int bits) {
    double parties = Bits.of((double) space.parameters.parties()) / 2;
    return flooding.flooded(a, flooding.noise(a, bits).shift(parties));
  }

  /** Names a ciphertext by its level and the first limb of its mask. */
  private long topic(Value a) {
    if (a.size() != 2) {
      throw new IllegalArgumentException("the ciphertext must be relinearized first");
    }
    long[] limb = a.polynomials(space.chain).get(1).array(0);
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * (limb.length + 1));
    bytes.asLongBuffer().put(a.level()).put(limb);
    return Fingerprints.of(bytes.array());
  }
}
