package org.polyring.rns;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.RingElement;
import org.polyring.internal.limb.Limb;
import org.polyring.internal.limb.NttOps;
import org.polyring.internal.plan.Operands;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;

/**
 * BFV's multiplication (Fan and Vercauteren, 2012). Entry k of the result is round(t*x/Q), where x is the sum of a[i]*b[k-i]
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

  private final NttOps ntt;

  private TensorProduct(Ring ring, BigInteger t) {
    BigInteger terms = BigInteger.valueOf((long) MAX_ENTRIES * ring.degree());
    BigInteger bound = ring.modulus().shiftRight(1).pow(2).multiply(terms);
    this.ring = ring;
    this.ntt = new NttOps(Words.basis(ring), Words.workers(ring));
    this.scaling = new AuxiliaryScaling(ntt.basis(), t, bound, ntt.basis(), ntt.workers());
    this.limbs = ring.limbCount();
    this.width = limbs + scaling.auxiliary.size();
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
    return multiply(Poly.class, a, b, out);
  }

  /** As {@link #apply(List, List, List)} in NTT form, with fewer transforms than a change of form takes. */
  public List<NttPoly> applyNtt(List<NttPoly> a, List<NttPoly> b, List<NttPoly> out) {
    return multiply(NttPoly.class, a, b, out);
  }

  private <T extends RingElement> List<T> multiply(
      Class<T> type, List<T> a, List<T> b, List<T> out) {
    Bases.requireSize(out, resultSize(a, b), "out");
    try (Scratch scratch = Scratch.open()) {
      long[][] first = Operands.rows(a, type, ring, "an entry of a", scratch);
      long[][] second = Operands.rows(b, type, ring, "an entry of b", scratch);
      long[][] result = Operands.outputs(out, type, ring, scratch);
      Form form = Form.of(a.get(0));
      long[][] left = extend(first, form, scratch);
      // A square is known by the identity of its rows: comparing values would branch on them.
      long[][] right = Arrays.equals(first, second) ? left : extend(second, form, scratch);
      long[][] product = scratch.rows(out.size() * width, ring.degree());
      ntt.workers().forEach(width, TensorProduct::multiplyLimb, this, left, right, form, product);
      for (int k = 0; k < out.size(); k++) {
        long[][] entry = Operands.slice(result, k * limbs, limbs, scratch);
        long[][] auxiliary = Operands.slice(product, k * width + limbs, width - limbs, scratch);
        scaling.scale(Operands.slice(product, k * width, limbs, scratch), auxiliary, entry);
        if (form == Form.EVALUATIONS) {
          ntt.forward(entry, entry);
        }
      }
    }
    return out;
  }

  private static int resultSize(List<?> a, List<?> b) {
    if (a.isEmpty() || b.isEmpty() || Math.max(a.size(), b.size()) > MAX_ENTRIES) {
      throw new IllegalArgumentException(
          "a and b must have 1 to %d entries each, but have %d and %d"
              .formatted(MAX_ENTRIES, a.size(), b.size()));
    }
    return a.size() + b.size() - 1;
  }

  /** Each entry's own rows, followed by its auxiliary rows, in the same form. */
  private long[][] extend(long[][] entries, Form form, Scratch scratch) {
    long[][] table = scratch.table(entries.length / limbs * width);
    for (int i = 0; i < entries.length / limbs; i++) {
      long[][] own = Operands.slice(entries, i * limbs, limbs, scratch);
      long[][] auxiliary = scratch.rows(width - limbs, ring.degree());
      scaling.up.apply(own, form, auxiliary);
      System.arraycopy(own, 0, table, i * width, limbs);
      System.arraycopy(auxiliary, 0, table, i * width + limbs, width - limbs);
    }
    return table;
  }

  /** The whole tensor product modulo one prime, so that its rows stay in cache. */
  private void multiplyLimb(int j, long[][] left, long[][] right, Form form, long[][] product) {
    Limb limb = j < limbs ? ntt.basis().limb(j) : scaling.auxiliary.limb(j - limbs);
    try (Scratch scratch = Scratch.open()) {
      long[][] a = evaluations(limb, left, j, form, scratch);
      long[][] b = right == left ? a : evaluations(limb, right, j, form, scratch);
      for (int k = 0; k < a.length + b.length - 1; k++) {
        long[] sum = product[k * width + j];
        int first = Math.max(0, k - b.length + 1);
        limb.modulus().multiply(a[first], b[k - first], sum);
        for (int i = first + 1; i <= Math.min(k, a.length - 1); i++) {
          limb.modulus().multiplyAdd(a[i], b[k - i], sum, sum);
        }
        limb.transform().inverse(sum, sum);
      }
    }
  }

  /** Limb j of each entry, transformed. The caller's own rows stay as they are. */
  private long[][] evaluations(Limb limb, long[][] table, int j, Form form, Scratch scratch) {
    long[][] rows = Operands.limbs(table, width, j, 1, scratch);
    for (int i = 0; i < rows.length && form == Form.COEFFICIENTS; i++) {
      long[] row = rows[i];
      rows[i] = j < limbs ? scratch.row(row.length) : row;
      limb.transform().forward(row, rows[i]);
    }
    return rows;
  }
}
