package org.polyring.schemes.internal.foreign;

import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Range;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.base.BaseBuilder;
import org.polyring.schemes.internal.base.BaseParameters;
import org.polyring.schemes.internal.base.BaseScheme;
import org.polyring.schemes.internal.integer.IntegerBuilder;
import org.polyring.schemes.internal.keys.Encryption;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.RlwePublicKey;
import org.polyring.schemes.internal.keys.RlweSecretKey;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Intervals;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/** Labels bare polynomials as a scheme's objects, and checks those that leave without labels. Immutable. */
public final class Customs<C extends Ciphertext> {
  /**
   * What is known of a ciphertext that came without labels.
   *
   * @param length the first slots, which are in use; the others hold zero
   */
  public record Label(long key, double scale, int length, Range range, NoiseEstimate noise) {}

  private final BaseScheme<C, ?> scheme;
  private final Rules rules;
  private final KeySpace space;

  public Customs(Scheme<C, ?> scheme) {
    var parameters = (BaseParameters) scheme.parameters();
    this.scheme = (BaseScheme<C, ?>) scheme;
    this.rules = parameters.rules;
    this.space = parameters.keySpace();
  }

  /** See {@link BaseBuilder#followSeal}. */
  public static void followSeal(ParametersBuilder<?, ?> builder) {
    ((BaseBuilder<?, ?>) builder).followSeal();
  }

  /** See {@link IntegerBuilder#exactBelow}. */
  public static void exactBelow(IntegerParameters.Builder<?, ?> builder, long t) {
    ((IntegerBuilder<?, ?>) builder).exactBelow(t);
  }

  /** The error of an encryption under the public key, which bounds that under the secret key. */
  public NoiseEstimate freshNoise() {
    return rules.publicKeyError();
  }

  /**
   * What a division adds beyond that if it rounds down: the secret times a polynomial whose coefficients
   * are all 1/2. That polynomial has the norm sqrt(N)/2, but a peak of N/π.
   */
  public NoiseEstimate flooringNoise() {
    double degree = rules.chain.degree();
    NoiseEstimate secret = rules.model.gaussian(Bits.of(2.0 / 3) / 2);
    return new NoiseEstimate(
        secret.deviationBits() + Bits.of(degree / 4) / 2,
        secret.peakBits() + Bits.of(degree / Math.PI));
  }

  /** Takes over the polynomials. */
  public C ciphertext(List<NttPoly> polynomials, Label label) {
    int length = Checks.range("length", label.length, 1, rules.slotCount());
    Range range = Intervals.declared(label.range.low(), label.range.high());
    Contents contents = Contents.real(range, Slots.first(length, rules.slotCount()));
    int level = rules.chain.level(polynomials.get(0).ring().limbCount());
    Shape shape = rules.fresh(label.key, level, label.scale, contents, label.noise);
    return scheme.adopt(shape.withSize(polynomials.size()), polynomials);
  }

  /** The ciphertext with zero in its unused slots, unless a bare decryption of it might be wrong. */
  public C cleared(C ciphertext) {
    Shape shape = scheme.value(ciphertext).shape();
    if (rules instanceof CkksRules ckks) {
      ckks.requireProven(shape);
    }
    if (shape.slots().kind() != Slots.Kind.STRAY) {
      return ciphertext;
    }
    // Assuming clears them. Residues have no range, so any will do for them.
    Range range = Double.isFinite(shape.range().magnitude()) ? shape.range() : Intervals.ZERO;
    return cleared(scheme.evaluator().assume(ciphertext, range.low(), range.high()));
  }

  /** They are only to be read. */
  public List<NttPoly> polynomials(C ciphertext) {
    Value value = scheme.value(ciphertext);
    return value.polynomials(rules.chain);
  }

  /** Takes over b and a. */
  public PublicKey publicKey(long key, List<NttPoly> polynomials) {
    return new RlwePublicKey(space.parameters, key, polynomials);
  }

  /** They are only to be read. */
  public List<NttPoly> polynomials(PublicKey key) {
    return space.own(key).polynomials();
  }

  /** Takes over keys by Galois element, where 1 stands for relinearization. See {@link KeySet#divisor}. */
  public EvaluationKeys keys(long key, SortedMap<Integer, SwitchingKey> keys, long divisor) {
    return new KeySet(space, key, keys, List.of(), divisor);
  }

  /** The keys by Galois element, which must have this divisor. */
  public SortedMap<Integer, SwitchingKey> byElement(EvaluationKeys keys, long divisor) {
    KeySet set = space.own(keys);
    if (set.divisor != divisor) {
      throw new IllegalArgumentException(
          "SEAL cannot use BGV keys that evaluationKeys made; make them with writeSeededRelinearizationKeys and writeSeededGaloisKeys");
    }
    return set.byElement();
  }

  /** Takes over ternary coefficients. */
  public SecretKey secretKey(long key, long[] coefficients) {
    return RlweSecretKey.of(space, key, coefficients);
  }

  /** Does some work with a view of the secret in a ring with some of the primes. */
  public <T> T withSecret(SecretKey key, Ring ring, Function<NttPoly, T> work) {
    return space.own(key).secret.in(ring, work);
  }

  /** A fresh error, which the caller wipes or overwrites. */
  public static NttPoly error(Ring ring) {
    try (Sampler sampler = Sampler.create()) {
      return Encryption.error(ring, sampler);
    }
  }
}
