package org.polyring.rns;

import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Internals;
import org.polyring.internal.Parallel;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.internal.Scratch;

/**
 * BFV's multiplication. Entry k of the result is round(t*x/Q), where x is the sum of a[i]*b[k-i]
 * over the integers, with centred coefficients. Exact for every input and any t.
 *
 * <p>The plan chooses an auxiliary basis of about log2(t*N*Q) bits. Each entry of the operands and
 * of the result costs one transform per limb of both bases.
 *
 * <p>Immutable and thread-safe.
 */
public final class TensorProduct {
  /** The most entries an operand may have. The auxiliary basis leaves room for as many terms. */
  private static final int MAX_ENTRIES = 16;

  private final Ring ring;
  private final AuxiliaryScaling scaling;
  private final int limbs;
  /** The limbs of the ring and of the auxiliary basis together: the rows of one integer entry. */
  private final int width;

  private final @Nullable Executor executor;

  private TensorProduct(Ring ring, BigInteger t) {
    BigInteger terms = BigInteger.valueOf((long) MAX_ENTRIES * ring.degree());
    BigInteger bound = ring.modulus().shiftRight(1).pow(2).multiply(terms);
    this.ring = ring;
    this.scaling = new AuxiliaryScaling(ring, t, bound, ring);
    this.limbs = ring.limbCount();
    this.width = limbs + scaling.auxiliary().limbCount();
    this.executor = Internals.executor(ring);
  }

  /**
   * Plans the product.
   *
   * @param ring the ring modulo Q, which must have a negacyclic NTT
   * @param plaintextRing the ring modulo t
   */
  public static TensorProduct of(Ring ring, Ring plaintextRing) {
    Bases.requireSameDegree(ring, plaintextRing);
    Bases.requireNtt(ring);
    return new TensorProduct(ring, plaintextRing.modulus());
  }

  /** The ring of the operands and the results. */
  public Ring outputRing() {
    return ring;
  }

  /** Returns the scaled product of two ciphertexts of 1 to 16 entries each. */
  public List<Poly> apply(List<Poly> a, List<Poly> b) {
    return apply(a, b, Stream.generate(ring::zero).limit(resultSize(a, b)).toList());
  }

  /**
   * Writes the scaled product into {@code out}, which has {@code a.size() + b.size() - 1} entries,
   * and returns that. Passing one list as both operands saves work.
   */
  public List<Poly> apply(List<Poly> a, List<Poly> b, List<Poly> out) {
    int size = resultSize(a, b);
    Bases.requireSize(out, size, "out");
    try (Scratch scratch = Scratch.open()) {
      long[][] result = Rows.ofPolys(out, ring, "an entry of out", scratch);
      Rows.requireDistinct(result, limbs);
      long[][] left = extend(a, "an entry of a", scratch);
      long[][] right = isSquare(a, b) ? left : extend(b, "an entry of b", scratch);
      long[][] product = scratch.rows(size * width, ring.degree());
      if (executor == null) {
        for (int j = 0; j < width; j++) {
          multiplyLimb(j, left, right, product);
        }
      } else {
        Parallel.forEach(executor, width, j -> multiplyLimb(j, left, right, product));
      }
      for (int k = 0; k < size; k++) {
        scaling.scale(
            Rows.slice(product, k * width, limbs, scratch),
            Rows.slice(product, k * width + limbs, width - limbs, scratch),
            Rows.slice(result, k * limbs, limbs, scratch));
      }
    }
    return out;
  }

  private static int resultSize(List<Poly> a, List<Poly> b) {
    if (a.isEmpty() || b.isEmpty() || Math.max(a.size(), b.size()) > MAX_ENTRIES) {
      throw new IllegalArgumentException(
          "a and b must have 1 to %d entries each, but have %d and %d"
              .formatted(MAX_ENTRIES, a.size(), b.size()));
    }
    return a.size() + b.size() - 1;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing values would branch on coefficients.
  private static boolean isSquare(List<Poly> a, List<Poly> b) {
    return a == b;
  }

  /** A copy of each entry, followed by its auxiliary rows. */
  private long[][] extend(List<Poly> entries, String what, Scratch scratch) {
    long[][] table = scratch.rows(entries.size() * width, ring.degree());
    for (int i = 0; i < entries.size(); i++) {
      long[][] rows = Rows.of(entries.get(i), ring, what);
      for (int j = 0; j < limbs; j++) {
        Rows.copy(rows[j], table[i * width + j]);
      }
      scaling.extend(rows, Rows.slice(table, i * width + limbs, width - limbs, scratch));
    }
    return table;
  }

  /** The whole tensor product modulo one prime, so that its rows stay in cache. */
  private void multiplyLimb(int j, long[][] left, long[][] right, long[][] product) {
    Ring basis = j < limbs ? ring : scaling.auxiliary();
    int limb = j < limbs ? j : j - limbs;
    NttPlan plan = Internals.plan(basis, limb);
    Modulus q = Internals.modulus(basis, limb);
    forward(plan, left, j);
    if (right != left) {
      forward(plan, right, j);
    }
    int leftSize = left.length / width;
    int rightSize = right.length / width;
    for (int k = 0; k < leftSize + rightSize - 1; k++) {
      long[] sum = product[k * width + j];
      int first = Math.max(0, k - rightSize + 1);
      q.multiply(left[first * width + j], right[(k - first) * width + j], sum);
      for (int i = first + 1; i <= Math.min(k, leftSize - 1); i++) {
        q.multiplyAdd(left[i * width + j], right[(k - i) * width + j], sum, sum);
      }
      plan.inverse(sum);
    }
  }

  private void forward(NttPlan plan, long[][] table, int j) {
    for (int row = j; row < table.length; row += width) {
      plan.forward(table[row]);
    }
  }
}
