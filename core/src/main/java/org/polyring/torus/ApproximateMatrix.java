package org.polyring.torus;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.internal.Scratch;

/**
 * A GGSW ciphertext prepared for external products by the floating-point FFT. It is the approximate
 * counterpart of {@code PreparedMatrix}, for x^N + 1 modulo a power of two up to 2^64.
 *
 * <p>A product decomposes its polynomials exactly as the gadget does, and each coefficient of the
 * result is within {@link #errorBound} of the exact one. The result is the same on every backend.
 * Once warm, a product into out allocates nothing. It is meant for public values: it cannot be
 * wiped, and floating point promises no constant time. Immutable and thread-safe.
 */
public final class ApproximateMatrix {
  private final ExternalProduct product;

  /** One array for each column. */
  private final double[][] spectra;

  private ApproximateMatrix(ExternalProduct product, List<? extends List<Poly>> rows) {
    this.product = product;
    spectra = new double[rows.get(0).size()][];
    Arrays.setAll(
        spectra,
        c -> product.prepare(rows.stream().map(row -> row.get(c).array(0)).toList()));
  }

  /**
   * A snapshot of rows of one length. Row {@code p * levels + i} goes with level i of polynomial p.
   * A gadget with {@code NEGATIVE} ties is the fastest.
   *
   * @throws IllegalArgumentException also if the digits are so wide that the error bound passes q/8
   */
  public static ApproximateMatrix of(Gadget gadget, List<? extends List<Poly>> rows) {
    if (rows.isEmpty() || rows.size() % gadget.levels() != 0 || rows.get(0).isEmpty()) {
      throw new IllegalArgumentException(
          "the matrix has %d rows; it needs a positive multiple of the gadget's %d levels, and a column"
              .formatted(rows.size(), gadget.levels()));
    }
    Ring ring = rows.get(0).get(0).ring();
    var product = new ExternalProduct(ring, gadget, rows.size());
    for (List<Poly> row : rows) {
      require(ring, "a row", row, rows.get(0).size());
    }
    return new ApproximateMatrix(product, rows);
  }

  /** The ring that it was prepared in. */
  public Ring ring() {
    return product.ring;
  }

  /**
   * The most by which a coefficient of a product can differ from the exact one, modulo q. For r rows
   * and base B it is r N B q (18 log2(N) + r) / 2^55 + max(1/2, q/2^52), after theorem 5.1 of
   * Percival, <i>Rapid multiplication modulo the sum and difference of highly composite numbers</i>
   * (2003). Below 1, products are exact. Uniform operands stay far below it.
   *
   * <p>On uniform operands, the error's deviation before rounding is about B q sqrt(1.5 r N
   * log2(N)) / (12·2^53).
   */
  public double errorBound() {
    return product.errorBound();
  }

  /** One polynomial per column: the sum of each digit of the polynomials times its row's entry. */
  public List<Poly> multiply(List<Poly> polynomials) {
    return multiply(
        polynomials, Stream.generate(ring()::zero).limit(spectra.length).toList());
  }

  /** As {@link #multiply(List)}, into the distinct polynomials of out, which may be the operands. */
  public List<Poly> multiply(List<Poly> polynomials, List<Poly> out) {
    require(ring(), "the operand", polynomials, product.polynomials());
    requireOutputs("out", out);
    try (Scratch scratch = Scratch.open()) {
      double[][] digits = scratch.reals(product.rows, ring().degree());
      for (int p = 0; p < polynomials.size(); p++) {
        product.decompose(polynomials.get(p).array(0), digits, p);
      }
      for (int c = 0; c < spectra.length; c++) {
        out.get(c).wipe();
        product.accumulate(digits, spectra[c], out.get(c).array(0));
      }
    }
    return out;
  }

  /**
   * Blind rotation: multiplies what the accumulator encrypts by x to the sum of bit i times exponent
   * i, where {@code key.get(i)} is a square GGSW ciphertext of bit i.
   *
   * <p>Each block of consecutive bits must hold at most one 1, and then shares its transforms (Lee,
   * Min, Seo and Song, <i>Faster TFHE bootstrapping with block binary keys</i>, 2023). A block of
   * one bit is the CMux of TFHE, and errs as one product; a longer one as two for each bit.
   *
   * @param blockSize a divisor of the number of bits; 1 for any binary key
   * @param exponents one for each bit; they are not kept secret
   */
  public static void blindRotate(
      List<ApproximateMatrix> key, int blockSize, long[] exponents, List<Poly> accumulator) {
    requireKey(key, blockSize);
    requireOperands(key, exponents, accumulator);
    for (int i = 0; i < key.size(); i += blockSize) {
      rotate(key, i, blockSize, exponents, accumulator);
    }
  }

  /**
   * Rotates each accumulator by its own exponents, as {@link #blindRotate} does, in one pass over
   * the key. That is faster while all the accumulators fit a cache and the key does not.
   */
  public static void blindRotateAll(
      List<ApproximateMatrix> key,
      int blockSize,
      List<long[]> exponents,
      List<List<Poly>> accumulators) {
    requireKey(key, blockSize);
    if (exponents.size() != accumulators.size()) {
      throw new IllegalArgumentException("there are %d accumulators, but exponents for %d"
          .formatted(accumulators.size(), exponents.size()));
    }
    Set<long[]> storage = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int a = 0; a < accumulators.size(); a++) {
      requireOperands(key, exponents.get(a), accumulators.get(a));
      if (!accumulators.get(a).stream().allMatch(part -> storage.add(part.array(0)))) {
        throw new IllegalArgumentException(
            "accumulator %d shares storage with an earlier one".formatted(a));
      }
    }
    for (int i = 0; i < key.size(); i += blockSize) {
      for (int a = 0; a < accumulators.size(); a++) {
        rotate(key, i, blockSize, exponents.get(a), accumulators.get(a));
      }
    }
  }

  private static void rotate(
      List<ApproximateMatrix> key, int from, int size, long[] exponents, List<Poly> accumulator) {
    if (size == 1) {
      key.get(from).cmux(exponents[from], accumulator);
    } else {
      key.get(from).rotateBlock(key, from, size, exponents, accumulator);
    }
  }

  private static void requireOperands(
      List<ApproximateMatrix> key, long[] exponents, List<Poly> accumulator) {
    Torus.requireLength("exponents", exponents, key.size());
    ApproximateMatrix first = key.get(0);
    require(first.ring(), "the accumulator", accumulator, first.product.polynomials());
    first.requireOutputs("the accumulator", accumulator);
  }

  private static void requireKey(List<ApproximateMatrix> key, int blockSize) {
    if (key.isEmpty() || blockSize < 1 || key.size() % blockSize != 0) {
      throw new IllegalArgumentException(
          "the key has %d bits; they must make one or more blocks of %d"
              .formatted(key.size(), blockSize));
    }
    ApproximateMatrix first = key.get(0);
    for (int i = 1; i < key.size(); i++) {
      ApproximateMatrix next = key.get(i);
      if (!next.product.matches(first.product) || next.spectra.length != first.spectra.length) {
        throw new IllegalArgumentException(
            "matrix %d of the key is %s, but matrix 0 is %s".formatted(i, next, first));
      }
    }
  }

  /** Adds this times (x^k - 1) times the accumulator. */
  private void cmux(long k, List<Poly> accumulator) {
    try (Scratch scratch = Scratch.open()) {
      double[][] digits = scratch.reals(product.rows, ring().degree());
      long[] change = scratch.row(ring().degree());
      for (int p = 0; p < spectra.length; p++) {
        timesMonomialMinusOne(accumulator.get(p).array(0), k, change);
        product.decompose(change, digits, p);
      }
      for (int c = 0; c < spectra.length; c++) {
        product.accumulate(digits, spectra[c], accumulator.get(c).array(0));
      }
    }
  }

  /** Modulo 2^64, of which the gadget reads only the bits below q. */
  private static void timesMonomialMinusOne(long[] a, long k, long[] out) {
    int degree = a.length, shift = (int) k & (degree - 1);
    long negated = (k & degree) == 0 ? 0 : -1;
    System.arraycopy(a, degree - shift, out, 0, shift);
    System.arraycopy(a, 0, out, shift, degree - shift);
    for (int i = 0; i < shift; i++) {
      out[i] = (out[i] ^ ~negated) - ~negated - a[i];
    }
    for (int i = shift; i < degree; i++) {
      out[i] = (out[i] ^ negated) - negated - a[i];
    }
  }

  /** Adds the sum over one block of (x^k - 1) times the matrix times the accumulator. */
  private void rotateBlock(
      List<ApproximateMatrix> key, int from, int size, long[] exponents, List<Poly> accumulator) {
    try (Scratch scratch = Scratch.open()) {
      double[][] digits = scratch.reals(product.rows, ring().degree());
      double[] term = scratch.reals(ring().degree()), sum = scratch.reals(ring().degree());
      for (int p = 0; p < spectra.length; p++) {
        product.decompose(accumulator.get(p).array(0), digits, p);
      }
      for (int c = 0; c < spectra.length; c++) {
        Arrays.fill(sum, 0);
        for (int i = from; i < from + size; i++) {
          product.fft.innerProduct(digits, key.get(i).spectra[c], term);
          product.fft.addTimesMonomialMinusOne(term, exponents[i], sum);
        }
        product.addInverse(sum, term, accumulator.get(c).array(0));
      }
    }
  }

  private void requireOutputs(String name, List<Poly> out) {
    require(ring(), name, out, spectra.length);
    for (int c = 1; c < out.size(); c++) {
      for (int earlier = 0; earlier < c; earlier++) {
        if (out.get(earlier).array(0) == out.get(c).array(0)) {
          throw new IllegalArgumentException(
              "parts %d and %d of %s share storage".formatted(earlier, c, name));
        }
      }
    }
  }

  private static void require(Ring ring, String name, List<Poly> polynomials, int count) {
    if (polynomials.size() != count) {
      throw new IllegalArgumentException(
          "%s has %d polynomials; it needs %d".formatted(name, polynomials.size(), count));
    }
    for (int i = 0; i < count; i++) {
      ring.require(polynomials.get(i).ring(), name);
    }
  }

  @Override
  public String toString() {
    return "ApproximateMatrix of %d by %d for %s in %s"
        .formatted(product.rows, spectra.length, product.gadget, ring());
  }
}
