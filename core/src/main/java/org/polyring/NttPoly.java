package org.polyring;

import static java.util.Objects.requireNonNull;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Galois;
import org.polyring.ntt.internal.Scratch;

/**
 * An element of a {@link Ring}, held as evaluations, so that a product takes O(N) time.
 *
 * <p>In each limb, entry i is the value at root^(2·bitrev(i) + 1), or at root^bitrev(i) modulo x^N
 * - 1. The rules for out, allocation and threads are those of {@link Poly}.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class NttPoly implements Serializable {
  private final Ring ring;
  final long[][] rows;

  NttPoly(Ring ring, long[][] rows) {
    this.ring = ring;
    this.rows = rows;
  }

  /** The ring that this belongs to. */
  public Ring ring() {
    return ring;
  }

  /** The sum. */
  public NttPoly add(NttPoly b) {
    return add(b, ring.zeroNtt());
  }

  /** As {@link #add(NttPoly)}, into out. */
  public NttPoly add(NttPoly b, NttPoly out) {
    ring.engine.add(rows, rows(b, "b"), false, rows(out, "out"));
    return out;
  }

  /** The difference. */
  public NttPoly subtract(NttPoly b) {
    return subtract(b, ring.zeroNtt());
  }

  /** As {@link #subtract(NttPoly)}, into out. */
  public NttPoly subtract(NttPoly b, NttPoly out) {
    ring.engine.add(rows, rows(b, "b"), true, rows(out, "out"));
    return out;
  }

  /** The negative. */
  public NttPoly negate() {
    return negate(ring.zeroNtt());
  }

  /** As {@link #negate()}, into out. */
  public NttPoly negate(NttPoly out) {
    ring.engine.copy(rows, true, rows(out, "out"));
    return out;
  }

  /** The product with any signed scalar. */
  public NttPoly multiply(long c) {
    return multiply(c, ring.zeroNtt());
  }

  /** As {@link #multiply(long)}, into out. */
  public NttPoly multiply(long c, NttPoly out) {
    ring.engine.scale(rows, c, null, rows(out, "out"));
    return out;
  }

  /** The product with any signed scalar, whose reduction takes variable time. */
  public NttPoly multiply(BigInteger c) {
    return multiply(c, ring.zeroNtt());
  }

  /** As {@link #multiply(BigInteger)}, into out. */
  public NttPoly multiply(BigInteger c, NttPoly out) {
    ring.engine.scale(rows, 0, requireNonNull(c, "c"), rows(out, "out"));
    return out;
  }

  /** The sum with any signed constant. */
  public NttPoly add(long c) {
    return add(c, ring.zeroNtt());
  }

  /** As {@link #add(long)}, into out. */
  public NttPoly add(long c, NttPoly out) {
    long[][] target = rows(out, "out");
    for (int i = 0; i < rows.length; i++) {
      addConstant(i, ring.modulus(i).reduce(c), target[i]);
    }
    return out;
  }

  /** The sum with any signed constant, whose reduction takes variable time. */
  public NttPoly add(BigInteger c) {
    return add(c, ring.zeroNtt());
  }

  /** As {@link #add(BigInteger)}, into out. */
  public NttPoly add(BigInteger c, NttPoly out) {
    long[][] target = rows(out, "out");
    for (int i = 0; i < rows.length; i++) {
      addConstant(i, ring.engine.residue(i, c), target[i]);
    }
    return out;
  }

  private void addConstant(int limb, long residue, long[] out) {
    try (Scratch scratch = Scratch.open()) {
      long[] constant = scratch.row(out.length);
      Arrays.fill(constant, residue);
      ring.modulus(limb).add(rows[limb], constant, out);
    }
  }

  /** The ring product. */
  public NttPoly multiply(NttPoly b) {
    return multiply(b, ring.zeroNtt());
  }

  /** As {@link #multiply(NttPoly)}, into out. */
  public NttPoly multiply(NttPoly b, NttPoly out) {
    long[][] right = rows(b, "b"), target = rows(out, "out");
    for (int i = 0; i < rows.length; i++) {
      ring.modulus(i).multiply(rows[i], right[i], target[i]);
    }
    return out;
  }

  /** this·b + c. */
  public NttPoly multiplyAdd(NttPoly b, NttPoly c) {
    return multiplyAdd(b, c, ring.zeroNtt());
  }

  /** As {@link #multiplyAdd(NttPoly, NttPoly)}, into out. */
  public NttPoly multiplyAdd(NttPoly b, NttPoly c, NttPoly out) {
    long[][] right = rows(b, "b"), term = rows(c, "c"), target = rows(out, "out");
    for (int i = 0; i < rows.length; i++) {
      ring.modulus(i).multiplyAdd(rows[i], right[i], term[i], target[i]);
    }
    return out;
  }

  /** c - this·b. */
  public NttPoly multiplySubtract(NttPoly b, NttPoly c) {
    return multiplySubtract(b, c, ring.zeroNtt());
  }

  /** As {@link #multiplySubtract(NttPoly, NttPoly)}, into out. */
  public NttPoly multiplySubtract(NttPoly b, NttPoly c, NttPoly out) {
    long[][] right = rows(b, "b"), term = rows(c, "c"), target = rows(out, "out");
    for (int i = 0; i < rows.length; i++) {
      ring.modulus(i).multiplySubtract(rows[i], right[i], term[i], target[i]);
    }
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
    int count = a.size();
    if (b.size() != count) {
      throw new IllegalArgumentException("a has " + count + " terms, but b has " + b.size());
    }
    try (Scratch scratch = Scratch.open()) {
      long[][] left = scratch.table(count), right = scratch.table(count);
      long[] sum = scratch.row(out.ring.degree());
      for (int limb = 0; limb < out.rows.length; limb++) {
        for (int i = 0; i < count; i++) {
          left[i] = out.rows(a.get(i), "a term of a")[limb];
          right[i] = out.rows(b.get(i), "a term of b")[limb];
        }
        out.ring.modulus(limb).innerProduct(left, right, count, sum);
        System.arraycopy(sum, 0, out.rows[limb], 0, sum.length);
      }
    }
    return out;
  }

  /** This with x replaced by x^g, for an odd g. It permutes the evaluations. */
  public NttPoly automorphism(long g) {
    return automorphism(g, ring.zeroNtt());
  }

  /** As {@link #automorphism(long)}, into out. */
  public NttPoly automorphism(long g, NttPoly out) {
    ring.divisor().checkGaloisElement(g, ring.engine.modulus());
    long[][] target = rows(out, "out");
    try (Scratch scratch = Scratch.open()) {
      long[] source = scratch.row(ring.degree());
      for (int i = 0; i < rows.length; i++) {
        System.arraycopy(rows[i], 0, source, 0, source.length);
        Galois.permute(source, g, !ring.isNegacyclic(), target[i]);
      }
    }
    return out;
  }

  /** The same value as coefficients. */
  public Poly toCoefficients() {
    return toCoefficients(ring.zero());
  }

  /** As {@link #toCoefficients()}, into out. */
  public Poly toCoefficients(Poly out) {
    ring.require(out.ring(), "out");
    ring.ntt().transform(rows, true, (long[][]) out.rows, ring.executor);
    return out;
  }

  /** A copy of the evaluations, by limb and then index, as {@link Ring#fromEvaluations} takes them. */
  public long[][] toEvaluations() {
    return Rows.copy(rows);
  }

  /** A view of the limbs from one index up to another. It shares writes and wipes with this. */
  public NttPoly limbs(int from, int to) {
    return restrict(ring.limbs(from, to));
  }

  /** A view of the limbs that a ring has, in its order. Each must be a limb of this ring. */
  public NttPoly restrict(Ring subBasis) {
    return new NttPoly(subBasis, Rows.select(rows, ring, subBasis));
  }

  /** A view of this value's limbs and then the other's, in {@link Ring#join the joined ring}. */
  public NttPoly join(NttPoly other) {
    return new NttPoly(ring.join(other.ring), Rows.join(rows, other.rows));
  }

  /** An independent copy. */
  public NttPoly copy() {
    return copyTo(ring.zeroNtt());
  }

  /** Copies this value into out, and returns out. */
  public NttPoly copyTo(NttPoly out) {
    ring.engine.copy(rows, false, rows(out, "out"));
    return out;
  }

  /** Overwrites this value with zero. */
  public void wipe() {
    ring.engine.wipe(rows);
  }

  private long[][] rows(NttPoly operand, String name) {
    ring.require(operand.ring, name);
    return operand.rows;
  }

  /** Whether the other has an equal ring and, at this moment, the same value. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NttPoly that && ring.equals(that.ring) && Rows.equal(rows, that.rows);
  }

  @Override
  public int hashCode() {
    return 31 * ring.hashCode() + Arrays.deepHashCode(rows);
  }

  /** Names the ring, and never shows a coefficient. */
  @Override
  public String toString() {
    return "NttPoly in " + ring;
  }

  @Serial
  private Object writeReplace() {
    return new SerialForm(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }
}
