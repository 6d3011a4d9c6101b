package org.polyring.torus;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.Digits;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.fft.BitField;

/**
 * Signed, approximate decomposition in a base B = 2^baseBits, modulo one word q.
 *
 * <p>The digits cover the top {@code baseBits * levels} bits of q - 1. The centred value is rounded
 * to the nearest multiple of 2^d, d being the number of bits left over, and written as the sum of
 * digit[i] * 2^d * B^i, least significant level first. Every digit lies in [-B/2, B/2], the top one
 * keeps the carry, and the sum is off by at most 2^(d-1), or exact if no bits are left over.
 *
 * <p>Decomposing into a buffer neither allocates nor branches on a value. Immutable and
 * thread-safe.
 */
public final class Gadget {
  /**
   * What becomes of a digit that could be either -B/2 or B/2.
   *
   * <p>Modulo a power of two, uniform values give digits with the mean square (B² + 2)/12 under
   * either rule. A balanced top digit has about 1/4 more.
   */
  public enum Ties {
    /** Its sign is opposite to the value's, so digits of uniform values have mean zero. */
    BALANCED,
    /**
     * It is -B/2, as in the original TFHE, which gives digits a mean of -1/2. Modulo a power of
     * two, the top digit follows this rule too.
     */
    NEGATIVE
  }

  private final Torus torus;
  private final int baseBits;
  private final int levels;
  private final int droppedBits;
  private final Ties ties;
  /** Over the dropped bits and the levels below the top: the sum of half of each one's range. */
  private final long halves;
  /** The sum of their lowest bits, by which a negative value's ties go down; 0 if they go up. */
  private final long units;

  private Gadget(Torus torus, int baseBits, int levels, Ties ties) {
    this.torus = torus;
    this.baseBits = baseBits;
    this.levels = levels;
    this.ties = ties;
    droppedBits = Math.max(0, torus.bits() - baseBits * levels);
    long lowest = droppedBits > 0 ? 1 : 0, half = weight(0) >>> 1;
    for (int level = 0; level < levels - 1; level++) {
      lowest += weight(level);
      half += weight(level + 1) >>> 1;
    }
    halves = half;
    units = ties == Ties.BALANCED ? lowest : 0;
  }

  /** The gadget with balanced ties; see {@link #of(Torus, int, int, Ties)}. */
  public static Gadget of(Torus torus, int baseBits, int levels) {
    return of(torus, baseBits, levels, Ties.BALANCED);
  }

  /**
   * The gadget with a chosen tie rule.
   *
   * @param baseBits from 1 to 62
   * @param levels from 1 to the number that covers all of q
   */
  public static Gadget of(Torus torus, int baseBits, int levels, Ties ties) {
    int most = allLevels(torus, baseBits);
    if (levels < 1 || levels > most) {
      throw new IllegalArgumentException(
          "levels is %d; it must be from 1 to %d, which covers the %d bits of the modulus"
              .formatted(levels, most, torus.bits()));
    }
    return new Gadget(torus, baseBits, levels, requireNonNull(ties, "ties"));
  }

  /** The gadget that drops no bits. */
  static Gadget exact(Torus torus, int baseBits) {
    return of(torus, baseBits, allLevels(torus, baseBits));
  }

  private static int allLevels(Torus torus, int baseBits) {
    if (baseBits < 1 || baseBits > 62) {
      throw new IllegalArgumentException("baseBits is " + baseBits + "; it must be from 1 to 62");
    }
    return (torus.bits() + baseBits - 1) / baseBits;
  }

  /** The number of digits of one value. */
  public int levels() {
    return levels;
  }

  /** The gadget vector: the weight 2^d * B^i of each level, as a residue. */
  public long[] vector() {
    long[] weights = new long[levels];
    Arrays.setAll(weights, this::weight);
    return weights;
  }

  /** A buffer for the digits of one or more polynomials of a ring modulo q; at most 1 GiB. */
  public Digits newDigits(Ring ring, int polynomials) {
    torus.requireModulus("the digits", ring);
    return newDigits(ring, polynomials, levels);
  }

  Digits newDigits(Ring ring, int polynomials, int each) {
    if (polynomials < 1) {
      throw new IllegalArgumentException(
          "polynomials is " + polynomials + "; it must be at least 1");
    }
    return Digits.of(ring, (long) polynomials * each, bound());
  }

  /**
   * The digits of one or more polynomials of one ring modulo q. Level i of polynomial p becomes
   * digit {@code p * levels + i}.
   */
  public Digits decompose(List<Poly> polynomials) {
    if (polynomials.isEmpty()) {
      throw new IllegalArgumentException("there are no polynomials; give at least one");
    }
    return decompose(polynomials, newDigits(polynomials.get(0).ring(), polynomials.size()));
  }

  /** As {@link #decompose(List)}, into {@code out}, made by {@link #newDigits} and returned. */
  public Digits decompose(List<Poly> polynomials, Digits out) {
    torus.requireModulus("out", out.ring());
    requireRoom(polynomials, levels, out);
    for (int p = 0; p < polynomials.size(); p++) {
      split(polynomials.get(p).array(0), out, p * levels);
    }
    return out;
  }

  void requireRoom(List<Poly> polynomials, int each, Digits out) {
    if (out.count() != (long) polynomials.size() * each || out.bound() < bound()) {
      throw new IllegalArgumentException(
          "out holds %d digits up to %d, but %d polynomials need %d each, up to %d; make it with newDigits"
              .formatted(out.count(), out.bound(), polynomials.size(), each, bound()));
    }
    for (int p = 0; p < polynomials.size(); p++) {
      out.ring().require(polynomials.get(p).ring(), "a polynomial");
    }
  }

  /** The signed digits of a vector of signed values, as {@code [level][index]}; at most 1 GiB. */
  public long[][] decompose(long... values) {
    long bytes = (long) levels * values.length * Long.BYTES;
    if (bytes > Limits.MAX_VALUE_BYTES) {
      throw new IllegalArgumentException(
          "%d digits each of %d values would take %d bytes, past the limit of %d; decompose fewer at a time"
              .formatted(levels, values.length, bytes, Limits.MAX_VALUE_BYTES));
    }
    return decompose(values, new long[levels][values.length]);
  }

  /** As {@link #decompose(long...)}, into the separate rows of {@code out}, which it returns. */
  public long[][] decompose(long[] values, long[][] out) {
    requireShape("out", out, values.length);
    for (int i = 1; i < levels; i++) {
      for (int j = 0; j < i; j++) {
        if (out[i] == out[j]) {
          throw new IllegalArgumentException(
              "rows %d and %d of out are one array; each level needs its own".formatted(j, i));
        }
      }
    }
    split(values, out);
    return out;
  }

  /** The residues that digits, given as {@code [level][index]}, stand for. */
  public long[] recompose(long[][] digits) {
    int length = digits.length == 0 ? 0 : digits[0].length;
    requireShape("digits", digits, length);
    return torus.accumulate(digits, vector(), new long[length]);
  }

  /** What the digits of the polynomial at this index stand for. */
  public Poly recompose(Digits digits, int index) {
    torus.requireModulus("digits", digits.ring());
    requireIndex(digits, index, levels);
    return digits.ring().fromLongs(join(digits, index * levels));
  }

  static void requireIndex(Digits digits, int index, int each) {
    if (index < 0 || index >= digits.count() / each) {
      throw new IllegalArgumentException("index is %d, but the digits hold %d polynomials"
          .formatted(index, digits.count() / each));
    }
  }

  /** The residues that the digits from the first on stand for. */
  long[] join(Digits digits, int first) {
    return recompose(
        IntStream.range(first, first + levels).mapToObj(digits::array).toArray(long[][]::new));
  }

  /** Writes the digits from the first on. */
  void split(long[] values, Digits out, int first) {
    try (Scratch scratch = Scratch.open()) {
      long[][] rows = scratch.table(levels);
      for (int level = 0; level < levels; level++) {
        rows[level] = out.array(first + level);
      }
      split(values, rows);
    }
  }

  /** Each level's digit as a field of a residue, or nothing if it also depends on the sign. */
  List<BitField> fields() {
    if (ties != Ties.NEGATIVE || !torus.isPowerOfTwo() || baseBits * levels > torus.bits()) {
      return List.of();
    }
    long offset = halves + (1L << (torus.bits() - 1));
    return IntStream.range(0, levels)
        .mapToObj(level -> BitField.of(offset, droppedBits + level * baseBits, baseBits))
        .toList();
  }

  /**
   * Each level is rounded with ties going up, or away from zero if they are balanced. All those
   * roundings together add one constant to the value, which depends on its sign alone, and the
   * digits are then fields of the sum. It can overflow only modulo 2^64, where no residue changes.
   */
  private void split(long[] values, long[][] rows) {
    long[] top = rows[levels - 1];
    if (torus.isPowerOfTwo()) {
      signExtend(values, torus.bits(), top);
    } else {
      for (int i = 0; i < top.length; i++) {
        top[i] = torus.center(values[i]);
      }
    }
    for (int level = 0; level < levels - 1; level++) {
      field(top, droppedBits + level * baseBits, rows[level]);
    }
    int shift = droppedBits + (levels - 1) * baseBits;
    long halves = this.halves, units = this.units;
    for (int i = 0; i < top.length; i++) {
      top[i] = (top[i] + halves - (-(top[i] >>> 63) & units)) >> shift;
    }
    if (ties == Ties.NEGATIVE && torus.isPowerOfTwo()) {
      signExtend(top, baseBits, top);
    }
  }

  private void field(long[] centered, int shift, long[] out) {
    long half = bound(), mask = 2 * half - 1, halves = this.halves, units = this.units;
    long balance = ties == Ties.BALANCED ? 1 : 0;
    for (int i = 0; i < out.length; i++) {
      long x = centered[i], down = (x >>> 63) & balance;
      out[i] = (((x + halves - (-down & units)) >>> shift) & mask) - half + down;
    }
  }

  private static void signExtend(long[] values, int bits, long[] out) {
    long half = 1L << (bits - 1);
    long mask = 2 * half - 1;
    for (int i = 0; i < out.length; i++) {
      out[i] = ((values[i] + half) & mask) - half;
    }
  }

  private long weight(int level) {
    return 1L << (droppedBits + level * baseBits);
  }

  Torus torus() {
    return torus;
  }

  long bound() {
    return 1L << (baseBits - 1);
  }

  private void requireShape(String name, long[][] rows, int length) {
    if (rows.length != levels) {
      throw new IllegalArgumentException("%s has %d rows; it needs one for each of %d levels"
          .formatted(name, rows.length, levels));
    }
    for (long[] row : rows) {
      Torus.requireLength("a row of digits", row, length);
    }
  }

  /** Equal when they give the same digits by the same rule. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Gadget that
        && torus.equals(that.torus)
        && baseBits == that.baseBits
        && levels == that.levels
        && ties == that.ties;
  }

  @Override
  public int hashCode() {
    return Objects.hash(torus, baseBits, levels, ties);
  }

  @Override
  public String toString() {
    return "%d digits of %d bits with %s ties".formatted(levels, baseBits, ties);
  }
}
