package org.polyring;

import static java.util.Objects.requireNonNull;

import java.io.Serial;
import java.math.BigInteger;
import java.util.List;
import org.polyring.internal.limb.Rows;
import org.polyring.ntt.internal.Scratch;

/**
 * An element of a {@link Ring}, held as evaluations, so that a product takes O(N) time.
 *
 * <p>In each limb, entry i is the value at root^(2·bitrev(i) + 1), or at root^bitrev(i) modulo x^N
 * - 1. The rules for out, allocation and threads are those of {@link Poly}.
 */
public final class NttPoly extends RingElement {
  // The value that Java derived for the first release.
  @Serial
  private static final long serialVersionUID = -2650727557208072362L;

  NttPoly(Ring ring, Rows<?> rows) {
    super(ring, rows);
  }

  /** The sum. */
  public NttPoly add(NttPoly b) {
    return add(b, ring.zeroNtt());
  }

  /** As {@link #add(NttPoly)}, into out. */
  public NttPoly add(NttPoly b, NttPoly out) {
    ring.ops.add(rows, rows(b, "b"), rows(out, "out"));
    return out;
  }

  /** The difference. */
  public NttPoly subtract(NttPoly b) {
    return subtract(b, ring.zeroNtt());
  }

  /** As {@link #subtract(NttPoly)}, into out. */
  public NttPoly subtract(NttPoly b, NttPoly out) {
    ring.ops.subtract(rows, rows(b, "b"), rows(out, "out"));
    return out;
  }

  /** The negative. */
  public NttPoly negate() {
    return negate(ring.zeroNtt());
  }

  /** As {@link #negate()}, into out. */
  public NttPoly negate(NttPoly out) {
    ring.ops.negate(rows, rows(out, "out"));
    return out;
  }

  /** The product with any signed scalar. */
  public NttPoly multiply(long c) {
    return multiply(c, ring.zeroNtt());
  }

  /** As {@link #multiply(long)}, into out. */
  public NttPoly multiply(long c, NttPoly out) {
    ring.ops.scale(rows, c, rows(out, "out"));
    return out;
  }

  /** The product with any signed scalar, whose reduction takes variable time. */
  public NttPoly multiply(BigInteger c) {
    return multiply(c, ring.zeroNtt());
  }

  /** As {@link #multiply(BigInteger)}, into out. */
  public NttPoly multiply(BigInteger c, NttPoly out) {
    ring.ops.scale(rows, requireNonNull(c, "the scalar"), rows(out, "out"));
    return out;
  }

  /** The sum with any signed constant. */
  public NttPoly add(long c) {
    return add(c, ring.zeroNtt());
  }

  /** As {@link #add(long)}, into out. */
  public NttPoly add(long c, NttPoly out) {
    ring.ntt.addConstant(rows.asWords(), c, words(out, "out"));
    return out;
  }

  /** The sum with any signed constant, whose reduction takes variable time. */
  public NttPoly add(BigInteger c) {
    return add(c, ring.zeroNtt());
  }

  /** As {@link #add(BigInteger)}, into out. */
  public NttPoly add(BigInteger c, NttPoly out) {
    ring.ntt.addConstant(rows.asWords(), requireNonNull(c, "the scalar"), words(out, "out"));
    return out;
  }

  /** The ring product. */
  public NttPoly multiply(NttPoly b) {
    return multiply(b, ring.zeroNtt());
  }

  /** As {@link #multiply(NttPoly)}, into out. */
  public NttPoly multiply(NttPoly b, NttPoly out) {
    ring.ntt.multiply(rows.words(), words(b, "b"), words(out, "out"));
    return out;
  }

  /** The product with an operand of this ring, or of one with more limbs. */
  public NttPoly multiply(CompactPoly b) {
    return multiply(b, ring.zeroNtt());
  }

  /** As {@link #multiply(CompactPoly)}, into out. */
  public NttPoly multiply(CompactPoly b, NttPoly out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] factor = b.select(ring, scratch.table(ring.limbCount()), 0);
      ring.ntt.multiply(rows.words(), factor, words(out, "out"));
    }
    return out;
  }

  /** this·b + c. */
  public NttPoly multiplyAdd(NttPoly b, NttPoly c) {
    return multiplyAdd(b, c, ring.zeroNtt());
  }

  /** As {@link #multiplyAdd(NttPoly, NttPoly)}, into out. */
  public NttPoly multiplyAdd(NttPoly b, NttPoly c, NttPoly out) {
    ring.ntt.multiplyAdd(rows.words(), words(b, "b"), words(c, "c"), words(out, "out"));
    return out;
  }

  /** this·b + c, with b as in {@link #multiply(CompactPoly)}. */
  public NttPoly multiplyAdd(CompactPoly b, NttPoly c) {
    return multiplyAdd(b, c, ring.zeroNtt());
  }

  /** As {@link #multiplyAdd(CompactPoly, NttPoly)}, into out. */
  public NttPoly multiplyAdd(CompactPoly b, NttPoly c, NttPoly out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] factor = b.select(ring, scratch.table(ring.limbCount()), 0);
      ring.ntt.multiplyAdd(rows.words(), factor, words(c, "c"), words(out, "out"));
    }
    return out;
  }

  /** this·b + c, for any signed scalar b. */
  public NttPoly multiplyAdd(long b, NttPoly c) {
    return multiplyAdd(b, c, ring.zeroNtt());
  }

  /** As {@link #multiplyAdd(long, NttPoly)}, into out. */
  public NttPoly multiplyAdd(long b, NttPoly c, NttPoly out) {
    ring.ops.scaleAdd(rows, b, rows(c, "c"), rows(out, "out"));
    return out;
  }

  /** this·b + c, for any signed scalar b, whose reduction takes variable time. */
  public NttPoly multiplyAdd(BigInteger b, NttPoly c) {
    return multiplyAdd(b, c, ring.zeroNtt());
  }

  /** As {@link #multiplyAdd(BigInteger, NttPoly)}, into out. */
  public NttPoly multiplyAdd(BigInteger b, NttPoly c, NttPoly out) {
    ring.ops.scaleAdd(rows, requireNonNull(b, "the scalar"), rows(c, "c"), rows(out, "out"));
    return out;
  }

  /** c - this·b. */
  public NttPoly multiplySubtract(NttPoly b, NttPoly c) {
    return multiplySubtract(b, c, ring.zeroNtt());
  }

  /** As {@link #multiplySubtract(NttPoly, NttPoly)}, into out. */
  public NttPoly multiplySubtract(NttPoly b, NttPoly c, NttPoly out) {
    ring.ntt.multiplySubtract(rows.words(), words(b, "b"), words(c, "c"), words(out, "out"));
    return out;
  }

  /** this·x^k, for any k, in O(N) time. */
  public NttPoly multiplyByMonomial(long k) {
    return multiplyByMonomial(k, ring.zeroNtt());
  }

  /** As {@link #multiplyByMonomial(long)}, into out. */
  public NttPoly multiplyByMonomial(long k, NttPoly out) {
    ring.ntt.shift(rows.asWords(), k, words(out, "out"));
    return out;
  }

  /** The sum of a[i]·b[i], reduced once. The lists have one length, not 0, and fast random access. */
  public static NttPoly innerProduct(List<NttPoly> a, List<NttPoly> b) {
    if (a.isEmpty()) {
      throw new IllegalArgumentException(
          "a has no terms, and so no ring; give one term, or an out");
    }
    return innerProduct(a, b, a.get(0).ring.zeroNtt());
  }

  /** As {@link #innerProduct(List, List)}, into out, which may be a term. No terms give zero. */
  public static NttPoly innerProduct(List<NttPoly> a, List<NttPoly> b, NttPoly out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] left = out.terms(a, b.size(), "a term of a", scratch);
      long[][] right = out.terms(b, b.size(), "a term of b", scratch);
      out.ring.ntt.innerProduct(left, right, out.rows.words());
    }
    return out;
  }

  /** The rows of so many values of this ring, one value after the other. */
  long[][] terms(List<NttPoly> terms, int count, String what, Scratch scratch) {
    if (terms.size() != count) {
      throw new IllegalArgumentException("a has " + terms.size() + " terms, but b has " + count);
    }
    int limbs = ring.limbCount();
    long[][] table = scratch.table(count * limbs);
    for (int t = 0; t < count; t++) {
      System.arraycopy(words(terms.get(t), what), 0, table, t * limbs, limbs);
    }
    return table;
  }

  /** This with x replaced by x^g, for an odd g. It permutes the evaluations. */
  public NttPoly automorphism(long g) {
    return automorphism(g, ring.zeroNtt());
  }

  /** As {@link #automorphism(long)}, into out. */
  public NttPoly automorphism(long g, NttPoly out) {
    ring.basis.divisor().checkGaloisElement(g, ring.basis.modulus());
    ring.ntt.automorphism(rows.words(), g, words(out, "out"));
    return out;
  }

  /** The same value as coefficients. */
  public Poly toCoefficients() {
    return toCoefficients(ring.zero());
  }

  /** As {@link #toCoefficients()}, into out. */
  public Poly toCoefficients(Poly out) {
    ring.ntt.inverse(rows.words(), words(out, "out"));
    return out;
  }

  /** A copy of the evaluations, by limb and then index, as {@link Ring#fromEvaluations} takes them. */
  public long[][] toEvaluations() {
    return rows.copyWords();
  }

  /** A view of the limbs from one index up to another. It shares writes and wipes with this. */
  public NttPoly limbs(int from, int to) {
    return restrict(ring.limbs(from, to));
  }

  /** A view of the limbs that a ring has, in its order. Each must be a limb of this ring. */
  public NttPoly restrict(Ring subBasis) {
    return new NttPoly(subBasis, rows.select(subBasis.basis.requireNtt()));
  }

  /** A view of this value's limbs and then the other's, in {@link Ring#join the joined ring}, which needs an NTT form. */
  public NttPoly join(NttPoly other) {
    Ring joined = ring.join(other.ring);
    return new NttPoly(joined, rows.join(other.rows, joined.basis.requireNtt()));
  }

  /** An independent copy. */
  public NttPoly copy() {
    return copyTo(ring.zeroNtt());
  }

  /** Copies this value into out, and returns out. */
  public NttPoly copyTo(NttPoly out) {
    ring.ops.copy(rows, rows(out, "out"));
    return out;
  }

  private long[][] words(RingElement operand, String name) {
    return rows(operand, name).words();
  }

  /** Names the ring, and never shows a coefficient. */
  @Override
  public String toString() {
    return "NttPoly in " + ring;
  }
}
