package org.polyring.schemes.internal.sharing;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;
import org.polyring.schemes.ThresholdKey;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.engine.HostBody;
import org.polyring.schemes.internal.keys.Encryption;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.RlwePublicKey;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/**
 * Decryption by several parties, each of whom floods their share. If they encrypt their shares for a
 * recipient, the sum is a ciphertext under the recipient's key (Mouchet, Troncoso-Pastoriza, Bossuat
 * and Hubaux, 2021). Immutable.
 */
public final class JointDecryption {
  /** The phase of a ciphertext under the noise of all the shares, and its shape with that noise. */
  public record Opened(Poly phase, Shape shape) {}

  /**
   * Flooding by b bits gives 2b - log2(24N) bits of statistical security: below 10, none at all from
   * degree 2^14 on, and under 4 at any secure degree.
   */
  private static final int MIN_BITS = 10;

  /**
   * Widths are rounded up to a quarter of a bit. Otherwise each slight change in a ciphertext's estimate
   * would draw new noise over the same mask. All the widths together narrow it by less than one bit.
   */
  private static final int WIDTHS_PER_BIT = 4;

  private final Rules rules;
  private final KeySpace space;
  private final Flooding flooding;

  public JointDecryption(Rules rules, KeySpace space) {
    this.rules = rules;
    this.space = space;
    this.flooding = new Flooding(rules, space);
  }

  /** A share for a decryption by all the parties, for anyone or for a recipient. */
  public Share share(Value a, SecretKey key, @Nullable RlwePublicKey recipient, int bits) {
    return share(a, new Decryptor.WithEveryone(space.own(key)), recipient, bits);
  }

  /** A share for a decryption by those present, for anyone or for a recipient. */
  public Share share(
      Value a, ThresholdKey key, Set<Long> present, @Nullable RlwePublicKey recipient, int bits) {
    RlweThresholdKey own = Checks.ours(key, RlweThresholdKey.class);
    space.requireOwn("the threshold key", own.space.parameters);
    Fingerprints.require(
        "the threshold key is of the committee with secret key",
        own.roster.jointKey(),
        a.shape().key());
    Roster roster = own.roster.present(Set.copyOf(present), own.party());
    return share(a, new Decryptor.WithThreshold(own, roster), recipient, bits);
  }

  /** The party's term of c1·s plus noise, or an encryption of that. Its inputs fix every bit of it. */
  private Share share(Value a, Decryptor party, @Nullable RlwePublicKey recipient, int bits) {
    Checks.range("floodingBits", bits, MIN_BITS, Flooding.MAX_BITS);
    NttPoly mask = mask(a);
    Terms terms = terms(party.present(), recipient);
    underAllShares(a.shape(), bits, terms);

    Transcript transcript = party.present().transcript().add(mask);
    if (recipient != null) {
      recipient.polynomials().forEach(transcript::add);
    }
    byte[] occasion = transcript.digest();
    long width = width(a.shape(), bits);
    try (Sampler sampler =
        party.sampler(new Transcript().add(occasion).add(width).digest())) {
      NttPoly term = party.term(mask, occasion);
      double deviation = StrictMath.pow(2, (double) width / WIDTHS_PER_BIT);
      Poly noise = sampler.sample(Distribution.gaussian(deviation), mask.ring());
      List<NttPoly> parts = recipient == null
          ? List.of(Encryption.consume(noise))
          : space.encryption.encrypt(noise, recipient, sampler);
      parts.get(0).add(term, parts.get(0));
      term.wipe();
      return new RlweShare(space, party.party(), topic(a), bits, terms, List.of(parts));
    }
  }

  private static Terms terms(Roster present, @Nullable RlwePublicKey recipient) {
    if (recipient == null) {
      return new Terms(present, Fingerprints.NONE, Fingerprints.NONE);
    }
    var transcript = new Transcript();
    recipient.polynomials().forEach(transcript::add);
    return new Terms(present, recipient.fingerprint(), transcript.fingerprint());
  }

  /** Combines shares that were made for anyone. */
  public Opened open(Value a, List<Share> given) {
    Round shares = round(a, given);
    if (shares.terms.hasRecipient()) {
      throw new IllegalArgumentException(
          "the shares are encrypted for a recipient; give them to reencrypt, and the result to the recipient");
    }
    Shape shape = underAllShares(a.shape(), shares.floodingBits(), shares.terms);
    NttPoly body = a.polynomials(space.chain).get(0);
    return new Opened(body.add(shares.sum(0, body.ring(), 1).get(0)).toCoefficients(), shape);
  }

  /** Combines shares that were made for a recipient. */
  public Value reencrypt(Value a, List<Share> given) {
    Round shares = round(a, given);
    if (!shares.terms.hasRecipient()) {
      throw new IllegalArgumentException(
          "the shares name no recipient; give them to decrypt, or make them with reencryptionShare");
    }
    Shape shape = underAllShares(a.shape(), shares.floodingBits(), shares.terms);
    NttPoly body = a.polynomials(space.chain).get(0);
    List<NttPoly> sums = shares.sum(0, body.ring(), 2);
    sums.get(0).add(body, sums.get(0));
    return new Value(shape.withKey(shares.terms.recipient()), new HostBody(sums));
  }

  private Round round(Value a, List<Share> given) {
    var shares = new Round(space, given, topic(a), "this ciphertext");
    // A threshold key checks its committee when it makes the share.
    if (shares.terms.present().equals(Roster.EVERYONE)) {
      Fingerprints.require(
          "the shares add up to secret key", shares.fingerprint(), a.shape().key());
    }
    return shares;
  }

  /** The base-2 logarithm of the deviation of one share's flood, in quarters. */
  private long width(Shape a, int bits) {
    return (long) Math.ceil(WIDTHS_PER_BIT * flooding.noise(a, bits).deviationBits());
  }

  /** The shape of a under the noise of all the shares, unless that drowns its values. */
  private Shape underAllShares(Shape a, int bits, Terms terms) {
    NoiseEstimate each = rules.model.gaussian((double) width(a, bits) / WIDTHS_PER_BIT);
    if (terms.hasRecipient()) {
      Checks.range("the level of a ciphertext for a recipient", a.level(), 0, rules.freshLevel());
      each = each.plusIndependent(rules.publicKeyError());
    }
    double shares = terms.present().equals(Roster.EVERYONE)
        ? space.parameters.parties()
        : terms.present().parties().size();
    return flooding.flooded(a, each.shift(Bits.of(shares) / 2), bits - MIN_BITS);
  }

  private NttPoly mask(Value a) {
    if (a.size() != 2) {
      throw new IllegalArgumentException("the ciphertext must be relinearized first");
    }
    if (a.slots().kind() == Slots.Kind.STRAY) {
      throw new IllegalArgumentException(
          "a total that was added to a shorter vector would show in its unused slots; multiply the ciphertext by an array of ones first");
    }
    return a.polynomials(space.chain).get(1);
  }

  /** Names a ciphertext by its level and the first limb of its mask. */
  private long topic(Value a) {
    long[] limb = mask(a).array(0);
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * (limb.length + 1));
    bytes.asLongBuffer().put(a.level()).put(limb);
    return Fingerprints.of(bytes.array());
  }
}
