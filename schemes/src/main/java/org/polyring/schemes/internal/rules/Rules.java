package org.polyring.schemes.internal.rules;

import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;

/**
 * The shape of each step's result. What all schemes share stands here, and each subclass has the
 * rest. A function throws if its operands do not suit it. Immutable and thread-safe.
 */
public abstract class Rules {
  public final Chain chain;
  public final NoiseModel model;
  public final Advice advice;

  Rules(Chain chain, NoiseModel model) {
    this.chain = chain;
    this.model = model;
    this.advice = Advice.of(chain);
  }

  public abstract int slotCount();

  /** The period of rotations. */
  public abstract int rowLength();

  /** What to do about a vector of more values than there are slots. */
  public final String slotAdvice(int values) {
    return advice == Advice.SEAL
        ? "split them into several vectors, or have the client raise its degree"
        : builderSlotAdvice(values);
  }

  abstract String builderSlotAdvice(int values);

  public abstract int depth();

  public abstract int lowestLevel();

  public abstract int freshLevel();

  /** The range of an input that declares none. */
  public abstract Range inputRange();

  /** The scale that the default evaluator keeps at a level. */
  public abstract double scale(int level);

  /** Refuses a scale that no ciphertext or plaintext of the scheme can have. */
  public abstract double requireScale(double scale);

  public abstract Tensoring tensoring();

  /** The number c as a factor, encoded at a scale. The rules learn its value: see {@link #hidden}. */
  public abstract Scalar factor(Number c, double scale);

  /** The number c as a term of a sum with this level and scale. */
  public abstract Scalar term(Number c, int level, double scale);

  /** A user's number, of which an estimate or a range may give away only a coarse size. */
  public abstract Scalar hidden(Scalar c);

  /** The scale of the factor that takes a ciphertext from one scale to another. */
  public abstract double ratio(double to, double from);

  /** Whether ciphertexts of these scales can be added. */
  public abstract boolean isSameScale(double a, double b);

  /** The scale of a product. */
  public abstract double productScale(double a, double b);

  /** A matrix times a, with the matrix encoded at a scale, and the result at a level no higher. */
  public abstract Shape transformed(Shape a, Gain matrix, double scale, int level);

  /** a·X^k. */
  public abstract Shape timesMonomial(Shape a, long k);

  /** What is known of the values in polynomials that a user has filled, and labelled with this shape. */
  public abstract Contents contentsOfFilled(Shape a);

  /** What is known of the values in a ciphertext that was stored without a range. */
  public abstract Contents contentsOfUnlabelled();

  /** Returns the shape for a result to carry, or throws if it might not decrypt. */
  public abstract Shape checked(Shape result);

  /** Throws if decrypted values with this root mean square may have wrapped around the modulus. */
  public abstract void requireUnwrapped(Shape a, double rootMeanSquare);

  /** Throws if flooding has drowned the values. */
  public abstract Shape checkedAfterFlooding(Shape result, int spareFloodingBits);

  /** The deviation to flood a with, which depends on nothing but its level and its scale. */
  public abstract double floodBits(Shape a, int floodingBits);

  /** What a flooded ciphertext tells of its values, which depends on no more than that and the flood. */
  public abstract Contents contentsOfFlooded(Shape a);

  /** What to change when a flood is so many bits too narrow for the noise that it should hide. The caller could do with so many flooding bits fewer. */
  public abstract String floodAdvice(int missingBits, int spareFloodingBits);

  /** The noise that an encrypted message brings, whatever it is: a tighter one would reveal it. */
  abstract NoiseEstimate messageNoise(double scale, Contents contents);

  abstract NoiseEstimate productNoise(Shape a, Shape b);

  abstract double dividedScale(double scale, int from, int to);

  /** What a product adds to the depth. CKKS counts the rescale instead. */
  abstract int productDepth();

  /** With a range that the user vouches for. */
  public Shape assumed(Shape a, Range claim) {
    return a.withContents(a.contents().assumed(claim));
  }

  /** The scale of a, without the last digits by which it may differ from that of its level. */
  public final double usualScale(Shape a) {
    return isSameScale(a.scale(), scale(a.level())) ? scale(a.level()) : a.scale();
  }

  /** The error of an encryption under the public key. */
  public final NoiseEstimate publicKeyError() {
    return model.fresh(chain.special().primes()[0]);
  }

  /** An encryption with this error. */
  public final Shape fresh(
      long key, int level, double scale, Contents contents, NoiseEstimate error) {
    NoiseEstimate noise = messageNoise(requireScale(scale), contents).plusIndependent(error);
    return checked(new Shape(key, 2, chain.requireLevel(level), scale, noise, contents, 0, 0));
  }

  /** The ciphertext whose polynomials are zero. */
  public final Shape zero(int level, double scale) {
    return new Shape(
        Fingerprints.NONE,
        2,
        chain.requireLevel(level),
        requireScale(scale),
        new NoiseEstimate(Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY),
        Contents.real(Intervals.ZERO, Slots.first(0, slotCount())),
        0,
        0);
  }

  /** a + b. */
  public final Shape sum(Shape a, Shape b) {
    Shape common = common(a, b);
    if (!isSameScale(a.scale(), b.scale())) {
      throw new IllegalArgumentException(
          "the scales %s and %s differ; the evaluator aligns them".formatted(a.scale(), b.scale()));
    }
    return common
        .withSize(Math.max(a.size(), b.size()))
        .withNoise(a.noise().plus(b.noise()))
        .withContents(a.contents().plus(b.contents()));
  }

  /** a + b, for a plaintext b. */
  public final Shape sum(Shape a, Operand b) {
    return a.withNoise(a.noise().plus(b.noise())).withContents(a.contents().plus(b.contents()));
  }

  /** a + c in every slot. */
  public final Shape sum(Shape a, Scalar c) {
    return sum(
        a, new Operand(c.scale(), c.noise(), Contents.real(c.range(), a.slots().total())));
  }

  /** a·b. */
  public final Shape product(Shape a, Shape b) {
    Shape common = common(a, b);
    return common
        .withSize(
            Checks.range("the size of the result", a.size() + b.size() - 1, 2, Shape.MAX_SIZE))
        .withScale(productScale(a.scale(), b.scale()))
        .withNoise(productNoise(a, b))
        .withContents(a.contents().times(b.contents()))
        .withDepth(common.depth() + productDepth());
  }

  /** a·a, which is not negative. */
  public final Shape square(Shape a) {
    return product(a, a).withContents(a.contents().squared());
  }

  /** a·b, for a plaintext b. */
  public final Shape product(Shape a, Operand b) {
    return a.withScale(productScale(a.scale(), b.scale()))
        .withNoise(a.noise().times(b.noise()))
        .withContents(a.contents().times(b.contents()))
        .withDepth(a.depth() + productDepth());
  }

  /** a·c. */
  public final Shape product(Shape a, Scalar c) {
    return a.withScale(productScale(a.scale(), c.scale()))
        .withNoise(a.noise().times(c.noise()))
        .withContents(a.contents().times(c.range()));
  }

  /** The values of a matrix times those of a. */
  final Contents transformed(Contents a, Gain matrix) {
    if (matrix.extent().periodic() && !a.slots().fillsItsRows(rowLength())) {
      throw new IllegalArgumentException(
          "a periodic matrix needs a vector that repeats over all %d slots of a row, but only %d slots are used; repeat the vector, or make the matrix with of"
              .formatted(rowLength(), a.slots().length()));
    }
    a.slots().requireNotRead(a.slots().readBy(matrix, rowLength()));
    double magnitude = Intervals.times(a.magnitude(), matrix.rowSum());
    Slots slots = a.slots().firstOfEachRow(matrix.extent().written(), rowLength());
    return a.isReal() && matrix.real()
        ? Contents.real(Range.within(magnitude), slots)
        : Contents.complex(magnitude, slots);
  }

  private static Shape common(Shape a, Shape b) {
    requireSameLevel(a, b);
    return a.withKey(Fingerprints.common(a.key(), b.key()))
        .withDepth(Math.max(a.depth(), b.depth()))
        .withUnseenBits(Math.max(a.unseenBits(), b.unseenBits()));
  }

  public static void requireSameLevel(Shape a, Shape b) {
    if (a.level() != b.level()) {
      throw new IllegalArgumentException(
          "the levels %d and %d differ; drop one, or let the evaluator align them"
              .formatted(a.level(), b.level()));
    }
  }

  /** From three polynomials to two, with the keys of a secret. */
  public final Shape relinearized(Shape a, long key) {
    double bits = chain.digitBits(a.level()) + model.relinearizationBits();
    return noisier(keyed(a, 3, key).withSize(2), model.keySwitch(bits));
  }

  /** After the automorphism X -> X^g, with the keys of a secret. */
  public final Shape switched(Shape a, int g, long key) {
    Shape switched = noisier(keyed(a, 2, key), keySwitchNoise(a.level()));
    if (a.slots().isFull()) {
      return switched;
    }
    Move move = Move.of(g, rowLength(), chain);
    Slots moved = a.slots().moved(move.step(), move.conjugates(), rowLength());
    return switched.withContents(a.contents().withSlots(moved));
  }

  /** Refuses a ciphertext of another size, or one that the keys of a secret do not serve. */
  public final Shape keyed(Shape a, int size, long key) {
    if (a.size() != size) {
      throw new IllegalArgumentException(
          "the ciphertext has %d polynomials, but this step takes %d; relinearize sooner"
              .formatted(a.size(), size));
    }
    return a.withKey(Fingerprints.common(a.key(), key));
  }

  public final NoiseEstimate keySwitchNoise(int level) {
    return model.keySwitch(chain.digitBits(level));
  }

  /** Divided by the primes above a level. */
  public final Shape divided(Shape a, int level) {
    if (level < 0) {
      throw new NoiseException("no level is left to rescale by", advice.moreLevels);
    }
    NoiseEstimate noise = a.noise()
        .shift(-Bits.of(chain.divisor(a.level(), level)))
        .plusIndependent(model.rounding(a.size()));
    return a.withLevel(level)
        .withScale(dividedScale(a.scale(), a.level(), level))
        .withNoise(noise)
        .withDepth(a.depth() + (1 - productDepth()) * (a.level() - level));
  }

  /** Whether the message outlives the loss of a prime that is not divided by. */
  public final boolean canDropPrimes() {
    return tensoring().kind() != Tensoring.Kind.TIMES_T_OVER_Q;
  }

  /** With further noise that is independent of its own. */
  public final Shape noisier(Shape a, NoiseEstimate added) {
    return a.withNoise(a.noise().plusIndependent(added));
  }

  /** The same phase, read at another scale. In CKKS the values change by the ratio of the two. */
  public final Shape readAt(Shape a, double scale) {
    double ratio = a.scale() / requireScale(scale);
    Shape relabelled = a.withScale(scale);
    return isSameScale(a.scale(), scale)
        ? relabelled
        : relabelled.withContents(a.contents().times(new Range(ratio, ratio)));
  }
}
