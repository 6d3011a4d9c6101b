package org.polyring.schemes.internal.rules;

import java.math.BigInteger;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;

/**
 * What the rules of BGV and BFV share. In both, the phase is Q/t times a multiple of the message,
 * plus an error. For BGV that is the textbook phase divided by t modulo Q, as Lattigo keeps it. The
 * schemes then differ only in how they multiply, and their keys and rescales are those of CKKS.
 */
public abstract class IntegerRules extends Rules {
  public final Modulus t;

  public final Integers integers;

  private final int slotCount;

  IntegerRules(Chain chain, NoiseModel model, Integers integers) {
    super(chain, model);
    this.t = Modulus.of(integers.t());
    this.integers = integers;
    int slots = slotsAt(chain.degree(), integers.t());
    this.slotCount = chain.followsSeal() && slots < chain.degree() ? 1 : slots;
    for (long q : chain.primes()) {
      if (integers.t() % q == 0) {
        throw new IllegalArgumentException(
            "the prime %d divides the plaintext modulus; choose another".formatted(q));
      }
    }
  }

  /** A prime that is 1 modulo 2n gives n slots, up to the degree, and any other t gives one. */
  public static int slotsAt(int degree, long t) {
    return t > 2 && NttPrimes.isPrime(t) ? (int) Math.min(degree, Long.lowestOneBit(t - 1) / 2) : 1;
  }

  /** The residue f for which the phase of a ciphertext is near Q·f·m/t. */
  public abstract BigInteger phaseFactor(int level, double scale);

  public final boolean isInvertible(long residue) {
    return BigInteger.valueOf(residue).gcd(BigInteger.valueOf(t.value())).equals(BigInteger.ONE);
  }

  /** How many times this noise can double at a level before decryption may fail. */
  public final double noiseBudget(NoiseEstimate noise, int level) {
    return chain.modulusBits(level) - Bits.of(2.0 * t.value()) - model.boundBits(noise);
  }

  /** Whether this noise leaves the reserve at a level. */
  final boolean holds(NoiseEstimate noise, int level) {
    return noiseBudget(noise, level) > integers.reserveBits();
  }

  /** The lowest level that holds a fresh ciphertext. */
  final int firstLevel() {
    for (int level = 0; level <= chain.topLevel(); level++) {
      if (holds(model.fresh(), level)) {
        return level;
      }
    }
    throw new IllegalArgumentException(
        "%d bits of primes cannot hold even a fresh ciphertext; add a prime, or lower plaintextModulus or reserveBits"
            .formatted(Math.round(chain.modulusBits(chain.topLevel()))));
  }

  @Override
  public final int slotCount() {
    return slotCount;
  }

  @Override
  public final int rowLength() {
    return Math.max(1, slotCount / 2);
  }

  @Override
  final String builderSlotAdvice(int values) {
    int most = integers.modular() ? slotsAt(Request.MAX_DEGREE, t.value()) : Request.MAX_DEGREE;
    if (values > Request.MAX_DEGREE) {
      return "split them into several vectors, since no degree has over %d slots"
          .formatted(Request.MAX_DEGREE);
    }
    return values <= most
        ? "call slots(%d) on the builder".formatted(values)
        : "this plaintextModulus gives at most %d; leave it out, or take one from NttPrimes.find(%d, bits, 1), and call slots(%d)"
            .formatted(most, Integer.highestOneBit(2 * values - 1), values);
  }

  @Override
  public final Range inputRange() {
    return integers.inputRange();
  }

  @Override
  public final int freshLevel() {
    return chain.topLevel();
  }

  @Override
  public final double scale(int level) {
    chain.requireLevel(level);
    return 1;
  }

  @Override
  public final Scalar factor(Number c, double scale) {
    long residue = t.multiply(residue(c), (long) requireScale(scale));
    Scalar integer = Scalar.integer(BigInteger.valueOf(t.center(residue)));
    return Scalar.known(c, scale, integer.integer(), integer.noise());
  }

  @Override
  public final Scalar hidden(Scalar c) {
    return c.hidden(c.noise().deviationBits());
  }

  private long residue(Number c) {
    return Scalar.exactly(c).mod(BigInteger.valueOf(t.value())).longValue();
  }

  @Override
  public final Scalar term(Number c, int level, double scale) {
    BigInteger modulus = BigInteger.valueOf(t.value());
    BigInteger m = phaseFactor(level, scale).multiply(Scalar.exactly(c));
    BigInteger q = chain.ring(level).modulus();
    BigInteger phase = m.mod(modulus).multiply(q).add(modulus.shiftRight(1)).divide(modulus);
    return Scalar.known(c, scale, phase, new NoiseEstimate(-1, -1));
  }

  @Override
  public final double ratio(double to, double from) {
    return (double) t.multiply((long) requireScale(to), t.inverse((long) from));
  }

  @Override
  public final boolean isSameScale(double a, double b) {
    return a == b;
  }

  @Override
  public final double productScale(double a, double b) {
    return (double) t.multiply((long) a, (long) b);
  }

  /** Each baby step is a key switch before the diagonals, and each giant step one after. */
  @Override
  public final Shape transformed(Shape a, Gain matrix, double scale, int level) {
    assert scale == 1 && level == a.level();
    NoiseEstimate switched = keySwitchNoise(level);
    NoiseEstimate noise = a.noise()
        .plusIndependent(switched)
        .shift(matrix.noiseBits())
        .plusIndependent(switched.shift(Bits.of(1.0 + matrix.giantSteps())));
    return a.withNoise(noise)
        .withContents(transformed(a.contents(), matrix))
        .withDepth(a.depth() + 1);
  }

  @Override
  public final Shape timesMonomial(Shape a, long k) {
    requireModular("a product with a monomial");
    return a.withContents(contentsOfUnlabelled());
  }

  /** The user answers for the values, as for the estimate. */
  @Override
  public final Contents contentsOfFilled(Shape a) {
    return Contents.real(Range.within(integers.capacity()), Slots.all(slotCount));
  }

  @Override
  public final Contents contentsOfUnlabelled() {
    return Contents.real(Intervals.ANY, Slots.all(slotCount));
  }

  /** Refuses what has a meaning only modulo t, unless the user has asked for that. */
  public final void requireModular(String what) {
    if (!integers.modular()) {
      throw new IllegalArgumentException(what + " counts modulo t, so "
          + (advice == Advice.SEAL
              ? "pass SealOptions.DEFAULT.modular()"
              : "name that, as in plaintextModulus(65537) on the builder"));
    }
  }

  @Override
  public final Shape checked(Shape result) {
    double budget = noiseBudget(result.noise(), result.level());
    if (budget <= 0) {
      throw new NoiseException(
          "this step would overdraw the noise budget at level %d by %d bits"
              .formatted(result.level(), 1 + (int) -budget),
          advice == Advice.SEAL
              ? advice.moreLevels
              : "raise the depth, now %d, or for long sums the additions, or for flooding the reserveBits"
                  .formatted(depth()));
    }
    if (integers.modular()) {
      // Residues have no range, and carry none that could tell of an operand.
      return result.withContents(Contents.real(Intervals.ANY, result.slots()));
    }
    if (result.range().magnitude() > integers.capacity()) {
      throw new NoiseException(
          "the values could reach %s at this step, but the parameters hold integers in %s"
              .formatted(result.range(), Range.within(integers.capacity())),
          wrapAdvice());
    }
    return result;
  }

  private String wrapAdvice() {
    if (advice == Advice.SEAL) {
      return advice.narrowerInputs + ", vouch for an operand with on.assume(x, low, high), "
          + "or have the client raise its plain modulus; to compute modulo t instead, pass SealOptions.DEFAULT.modular()";
    }
    return "declare narrower inputs with inputRange(low, high), vouch for an operand with on.assume(x, low, high), "
        + "or take BFV, which holds up to 2^58 at depth 3; to compute modulo t instead, name it with plaintextModulus(t)";
  }

  /** A step that could wrap has been refused already. */
  @Override
  public final void requireUnwrapped(Shape a, double rootMeanSquare) {}

  /** As wide as leaves a bit of budget, and with several parties what their shares will need. */
  @Override
  public final double floodBits(Shape a, int floodingBits) {
    int kept = 1 + model.sharingBits();
    return noiseBudget(model.gaussian(0), a.level()) - kept;
  }

  @Override
  public final Contents contentsOfFlooded(Shape a) {
    return Contents.real(Range.within(integers.capacity()), a.slots());
  }

  @Override
  public final String floodAdvice(int missingBits, int spareFloodingBits) {
    String room = advice == Advice.SEAL
        ? advice.moreLevels
        : "raise reserveBits, now %d, to %d more than the floodingBits"
            .formatted(integers.reserveBits(), 6 + model.sharingBits());
    return room
        + (missingBits <= spareFloodingBits ? ", or lower floodingBits by " + missingBits : "");
  }

  @Override
  public final Shape checkedAfterFlooding(Shape result, int spareFloodingBits) {
    return checked(result);
  }

  /** The worst case of an error of 1/2 in each coefficient. */
  @Override
  public final NoiseEstimate messageNoise(double scale, Contents contents) {
    return new NoiseEstimate(-1, Bits.of(chain.degree() / 2.0));
  }

  @Override
  final int productDepth() {
    return 1;
  }
}
