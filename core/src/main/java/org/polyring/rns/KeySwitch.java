package org.polyring.rns;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Galois;
import org.polyring.internal.Internals;
import org.polyring.internal.Parallel;
import org.polyring.ntt.internal.Scratch;

/**
 * Hybrid key switching from Q, with a special modulus P.
 *
 * <p>The limbs of Q form groups, of which the last may be short. Digit i of x is its centred
 * residue modulo group i. A <em>key</em> has one row per digit, in {@link #keyRing()}: row i
 * encrypts {@code gadget().get(i) * s'} under s, usually as two polynomials. Then {@code apply(x,
 * key)} encrypts {@code x * s'} under s: its entry c is the sum over i of digit i times {@code
 * key[i][c]}, divided by P and rounded. Every step is exact.
 *
 * <p>{@code apply} does all this in one call, with about one transform per limb of QP for each digit
 * and each entry. For hoisting, the steps are also separate: {@link #decompose(NttPoly)} once,
 * {@link #multiply(List, long, List)} for each rotation, any sums in QP, and {@link #modDown()}.
 *
 * <p>Immutable and thread-safe.
 */
public final class KeySwitch {
  private final Ring ring;
  private final Ring special;
  private final Ring extended;
  private final Ring keyRing;
  private final int limbsPerDigit;
  private final @Nullable Ring plaintextRing;
  private final ModUp modUp;
  private final Rescale modDown;
  private final long[] specialResidues;
  private final @Nullable Executor executor;

  private KeySwitch(
      Ring ring, Ring special, Ring keyRing, int limbsPerDigit, @Nullable Ring plaintextRing) {
    this.ring = ring;
    this.special = special;
    this.extended = ring.join(special);
    this.keyRing = keyRing;
    this.limbsPerDigit = limbsPerDigit;
    this.plaintextRing = plaintextRing;
    this.modUp = new ModUp(ring, extended, limbsPerDigit);
    Rescale rounding = Rescale.of(extended, special.limbCount());
    this.modDown = plaintextRing == null ? rounding : rounding.preserving(plaintextRing);
    this.specialResidues = Bases.residues(special.modulus(), ring);
    this.executor = Bases.executor(ring, special);
  }

  /**
   * Plans key switching at the top level. The noise stays small if P is about as large as a group.
   *
   * @param ring the ring modulo Q, with a negacyclic NTT
   * @param special the ring modulo P, with a negacyclic NTT and other primes
   * @param limbsPerDigit 1 for SEAL's method; for {@code dnum} digits, ceil(limbs of Q / dnum)
   */
  public static KeySwitch of(Ring ring, Ring special, int limbsPerDigit) {
    Bases.requireSameDegree(ring, special);
    Bases.requireNtt(ring);
    Bases.requireNtt(special);
    requireLimbs("limbsPerDigit", limbsPerDigit, ring);
    return new KeySwitch(ring, special, ring.join(special), limbsPerDigit, null);
  }

  /** The plan for the first {@code limbs} limbs of Q. It takes the same keys as this one. */
  public KeySwitch atLevel(int limbs) {
    requireLimbs("limbs", limbs, ring);
    return new KeySwitch(ring.limbs(0, limbs), special, keyRing, limbsPerDigit, plaintextRing);
  }

  /**
   * BGV's variant of this plan, which divides by P as {@link Rescale#preserving} does. The gadget
   * carries a factor P, so the plaintext needs no correction.
   */
  public KeySwitch preserving(Ring plaintextRing) {
    return new KeySwitch(ring, special, keyRing, limbsPerDigit, plaintextRing);
  }

  /** The ring modulo Q, of the inputs and the results. */
  public Ring outputRing() {
    return ring;
  }

  /** The ring modulo QP at this level, of digits and of products before {@link #modDown()}. */
  public Ring extendedRing() {
    return extended;
  }

  /** The ring modulo QP at the top level, of keys. */
  public Ring keyRing() {
    return keyRing;
  }

  /** The number of digits at this level. Further rows of a key are ignored. */
  public int digitCount() {
    return modUp.digitCount();
  }

  /**
   * For each digit, P times the integer in [0, Q) that is 1 modulo its group and 0 modulo the
   * others. Make keys with the top level's.
   */
  public List<BigInteger> gadget() {
    return IntStream.range(0, digitCount())
        .mapToObj(i -> idempotent(modUp.group(i).modulus()).multiply(special.modulus()))
        .toList();
  }

  /** The division by P, from the extended ring to the output ring. */
  public Rescale modDown() {
    return modDown;
  }

  /** Returns the switch of {@code x}, with as many entries as a row of the key. */
  public List<Poly> apply(Poly x, List<List<NttPoly>> key) {
    return apply(x, key, Stream.generate(ring::zero).limit(columns(key)).toList());
  }

  /** Writes the switch of {@code x} into {@code out} and returns that. */
  public List<Poly> apply(Poly x, List<List<NttPoly>> key, List<Poly> out) {
    Bases.requireSize(out, columns(key), "out");
    try (Scratch scratch = Scratch.open()) {
      long[][] result = Rows.ofPolys(out, ring, "an entry of out", scratch);
      switchRows(Rows.of(x, ring, "x"), key, result, /* ntt= */ false, scratch);
    }
    return out;
  }

  /** Returns the switch of {@code x}, with as many entries as a row of the key. */
  public List<NttPoly> apply(NttPoly x, List<List<NttPoly>> key) {
    return apply(x, key, zeros(ring, columns(key)));
  }

  /** Writes the switch of {@code x} into {@code out} and returns that. */
  public List<NttPoly> apply(NttPoly x, List<List<NttPoly>> key, List<NttPoly> out) {
    Bases.requireSize(out, columns(key), "out");
    try (Scratch scratch = Scratch.open()) {
      long[][] result = Rows.ofNttPolys(out, ring, "an entry of out", scratch);
      switchRows(Rows.of(x, ring, "x"), key, result, /* ntt= */ true, scratch);
    }
    return out;
  }

  /** Returns the digits of {@code x} in the extended ring (ModUp). */
  public List<NttPoly> decompose(Poly x) {
    return decompose(x, zeros(extended, digitCount()));
  }

  /** Writes the digits of {@code x} into {@code out} and returns that. */
  public List<NttPoly> decompose(Poly x, List<NttPoly> out) {
    return decomposeRows(Rows.of(x, ring, "x"), out, /* ntt= */ false);
  }

  /** Returns the digits of {@code x} in the extended ring (ModUp). */
  public List<NttPoly> decompose(NttPoly x) {
    return decompose(x, zeros(extended, digitCount()));
  }

  /** Writes the digits of {@code x} into {@code out} and returns that. */
  public List<NttPoly> decompose(NttPoly x, List<NttPoly> out) {
    return decomposeRows(Rows.of(x, ring, "x"), out, /* ntt= */ true);
  }

  /**
   * Returns the product of the key with the digits of x(X^g), in the extended ring, given the digits
   * of x. It needs no transform. {@code g} is odd, and 1 for no rotation.
   */
  public List<NttPoly> multiply(List<NttPoly> digits, long g, List<List<NttPoly>> key) {
    return multiply(digits, g, key, zeros(extended, columns(key)));
  }

  /** Writes {@link #multiply(List, long, List)} into {@code out} and returns that. */
  public List<NttPoly> multiply(
      List<NttPoly> digits, long g, List<List<NttPoly>> key, List<NttPoly> out) {
    Bases.requireSize(digits, digitCount(), "digits");
    Bases.requireSize(out, columns(key), "out");
    if (g % 2 == 0) {
      throw new IllegalArgumentException(
          "g is %d, but must be odd; Rotations.element gives the g of a step".formatted(g));
    }
    int width = extended.limbCount();
    try (Scratch scratch = Scratch.open()) {
      long[][] table = Rows.ofNttPolys(digits, extended, "a digit", scratch);
      long[][] result = Rows.ofNttPolys(out, extended, "an entry of out", scratch);
      Rows.requireDistinct(result, width);
      if (executor == null) {
        for (int j = 0; j < width; j++) {
          hoistedLimb(j, table, g, key, result);
        }
      } else {
        Parallel.forEach(executor, width, j -> hoistedLimb(j, table, g, key, result));
      }
    }
    return out;
  }

  /** Returns P*x in the extended ring, where it can join a sum that awaits {@link #modDown()}. */
  public NttPoly scaleUp(NttPoly x) {
    return scaleUp(x, extended.zeroNtt());
  }

  /** Writes P*x into {@code out} and returns that. */
  public NttPoly scaleUp(NttPoly x, NttPoly out) {
    long[][] rows = Rows.of(x, ring, "x");
    long[][] result = Rows.of(out, extended, "out");
    for (int j = 0; j < result.length; j++) {
      if (j < rows.length) {
        Internals.modulus(ring, j).multiply(rows[j], specialResidues[j], result[j]);
      } else {
        Arrays.fill(result[j], 0);
      }
    }
    return out;
  }

  private void switchRows(
      long[][] x, List<List<NttPoly>> key, long[][] result, boolean ntt, Scratch scratch) {
    int limbs = ring.limbCount();
    int width = extended.limbCount();
    int columns = result.length / limbs;
    Rows.requireDistinct(result, limbs);
    long[][] prepared = modUp.prepare(x, ntt, scratch);
    long[][] evaluations = ntt ? x : null;
    long[][] sums = scratch.rows(columns * width, ring.degree());
    if (executor == null) {
      for (int j = 0; j < width; j++) {
        switchLimb(j, prepared, evaluations, key, sums);
      }
    } else {
      Parallel.forEach(executor, width, j -> switchLimb(j, prepared, evaluations, key, sums));
    }
    for (int c = 0; c < columns; c++) {
      modDown.divide(
          Rows.slice(sums, c * width, width, scratch),
          Rows.slice(result, c * limbs, limbs, scratch),
          ntt);
    }
  }

  /** One limb from digits to sums, so that the digits are used while in cache and never stored. */
  private void switchLimb(
      int j,
      long[][] prepared,
      long @Nullable [][] evaluations,
      List<List<NttPoly>> key,
      long[][] sums) {
    int width = extended.limbCount();
    try (Scratch scratch = Scratch.open()) {
      long[][] digits = scratch.rows(digitCount(), ring.degree());
      modUp.limb(j, prepared, evaluations, digits);
      for (int c = 0; c < sums.length / width; c++) {
        innerProduct(j, digits, key, c, sums[c * width + j], scratch);
        if (evaluations == null) {
          Internals.plan(extended, j).inverse(sums[c * width + j]);
        }
      }
    }
  }

  private List<NttPoly> decomposeRows(long[][] x, List<NttPoly> out, boolean ntt) {
    Bases.requireSize(out, digitCount(), "out");
    int width = extended.limbCount();
    try (Scratch scratch = Scratch.open()) {
      long[][] result = Rows.ofNttPolys(out, extended, "an entry of out", scratch);
      Rows.requireDistinct(result, width);
      long[][] prepared = modUp.prepare(x, ntt, scratch);
      long[][] evaluations = ntt ? x : null;
      if (executor == null) {
        for (int j = 0; j < width; j++) {
          decomposeLimb(j, prepared, evaluations, result);
        }
      } else {
        Parallel.forEach(executor, width, j -> decomposeLimb(j, prepared, evaluations, result));
      }
    }
    return out;
  }

  private void decomposeLimb(
      int j, long[][] prepared, long @Nullable [][] evaluations, long[][] result) {
    try (Scratch scratch = Scratch.open()) {
      long[][] digits = scratch.table(digitCount());
      for (int i = 0; i < digits.length; i++) {
        digits[i] = result[i * extended.limbCount() + j];
      }
      modUp.limb(j, prepared, evaluations, digits);
    }
  }

  private void hoistedLimb(
      int j, long[][] table, long g, List<List<NttPoly>> key, long[][] result) {
    int width = extended.limbCount();
    try (Scratch scratch = Scratch.open()) {
      long[][] digits = scratch.rows(digitCount(), ring.degree());
      for (int i = 0; i < digits.length; i++) {
        Galois.permute(table[i * width + j], g, /* cyclic= */ false, digits[i]);
      }
      // An entry of out may be part of the key, so none is written until all are known.
      long[][] sums = scratch.rows(result.length / width, ring.degree());
      for (int c = 0; c < sums.length; c++) {
        innerProduct(j, digits, key, c, sums[c], scratch);
      }
      for (int c = 0; c < sums.length; c++) {
        Rows.copy(sums[c], result[c * width + j]);
      }
    }
  }

  /** The digits times column {@code c} of the key, in limb {@code j} of the extended ring. */
  private void innerProduct(
      int j, long[][] digits, List<List<NttPoly>> key, int c, long[] out, Scratch scratch) {
    // In a key, the limbs that this level has dropped lie between those of Q and those of P.
    int keyLimb = j < ring.limbCount() ? j : j + keyRing.limbCount() - extended.limbCount();
    long[][] column = scratch.table(digits.length);
    for (int i = 0; i < column.length; i++) {
      column[i] = Internals.limbs(key.get(i).get(c))[keyLimb];
    }
    Internals.modulus(extended, j).innerProduct(digits, column, digits.length, out);
  }

  /** Checks the rows of the key that this level uses, and returns their common length. */
  private int columns(List<List<NttPoly>> key) {
    if (key.size() < digitCount()) {
      throw new IllegalArgumentException("the key needs a row for each of the %d digits, but has %d"
          .formatted(digitCount(), key.size()));
    }
    int columns = key.get(0).size();
    for (int i = 0; i < digitCount(); i++) {
      Bases.requireSize(key.get(i), columns, "each row of the key");
      for (int c = 0; c < columns; c++) {
        Internals.requireRing(keyRing, key.get(i).get(c).ring(), "an entry of the key");
      }
    }
    return columns;
  }

  private BigInteger idempotent(BigInteger group) {
    BigInteger others = ring.modulus().divide(group);
    return others.multiply(others.modInverse(group));
  }

  private static List<NttPoly> zeros(Ring ring, int count) {
    return Stream.generate(ring::zeroNtt).limit(count).toList();
  }

  private static void requireLimbs(String name, int limbs, Ring ring) {
    if (limbs < 1 || limbs > ring.limbCount()) {
      throw new IllegalArgumentException("%s is %d, but must be from 1 to the ring's %d limbs"
          .formatted(name, limbs, ring.limbCount()));
    }
  }
}
