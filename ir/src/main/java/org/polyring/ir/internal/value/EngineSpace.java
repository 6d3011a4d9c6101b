package org.polyring.ir.internal.value;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.IntPolynomial;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Form;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ntt.Modulus;

/**
 * Polynomials that are the engine's {@link Poly} or {@link NttPoly}. Arithmetic takes either, as
 * long as all operands agree.
 *
 * <p>A value of an eval-form type is the ring element that has its entries as evaluations at the
 * odd powers of the ring's own root. So both forms of a type share one arithmetic, and only the way
 * to and from entries differs.
 */
public final class EngineSpace extends Space {
  private final Ring ring;

  /** One for each limb, or none unless the engine stores the limbs as residues in words. */
  private final List<Modulus> words;

  private final List<Ring> limbRings;

  EngineSpace(PolynomialType type, Ring ring) {
    super(type);
    this.ring = ring;
    boolean inWords = ring.hasDegree()
        && ring.limbCount() == moduli.size()
        && moduli.stream().allMatch(q -> q.bitLength() > 1 && q.bitLength() < Long.SIZE);
    this.words = inWords ? moduli.stream().map(q -> Modulus.of(q.longValue())).toList() : List.of();
    this.limbRings = IntStream.range(0, hasEvaluations() ? words.size() : 0)
        .mapToObj(i -> ring.limbs(i, i + 1))
        .toList();
  }

  public Ring ring() {
    return ring;
  }

  public boolean hasWordLimbs() {
    return !words.isEmpty();
  }

  /** Tells whether the engine's NTT form is the dialect's, up to order and root. */
  public boolean hasEvaluations() {
    return ring.hasNtt() && hasWordLimbs() && Roots.isNegacyclic(type.ring());
  }

  public Object zero(boolean ntt) {
    return ntt ? ring.zeroNtt() : ring.zero();
  }

  /** Writes a value into {@code out}, which has the other form. */
  public static Object transform(Object a, Object out) {
    return a instanceof Poly poly
        ? poly.toNtt((NttPoly) out)
        : ((NttPoly) a).toCoefficients((Poly) out);
  }

  @Override
  public Object fromLiteral(IntPolynomial literal) {
    return type.form() == Form.EVAL ? super.fromLiteral(literal) : ring.fromPolynomial(literal);
  }

  @Override
  public Object fromEntries(Cells entries) {
    int length = length(entries.size());
    if (hasWordLimbs()) {
      long[][] residues = new long[words.size()][];
      Arrays.setAll(residues, limb -> residues(entries, limb, length));
      Object value = type.form() == Form.EVAL
          ? ring.fromEvaluations(reverseBits(residues))
          : ring.fromResidues(residues);
      Arrays.stream(residues).forEach(limb -> Arrays.fill(limb, 0));
      return value;
    }
    if (wrapsInWords()
        && entries.hasWords()
        && (entries.width() == Long.SIZE || !readsUnsigned(entries))) {
      return ring.fromLongs(entries.words(0));
    }
    var basis = new Basis(moduli);
    var integers = new BigInteger[entries.size()];
    Arrays.setAll(
        integers, i -> moduli.size() == 1 ? read(entries, 0, i) : basis.standard(entries, i));
    return ring.fromBigIntegers(integers);
  }

  /** Tells whether the modulus is 2^63 or 2^64. */
  private boolean wrapsInWords() {
    BigInteger q = moduli.get(0);
    return moduli.size() == 1 && q.bitCount() == 1 && (q.bitLength() == 64 || q.bitLength() == 65);
  }

  /** Returns one limb of some entries, reduced and padded. The ring must have word limbs. */
  public long[] residues(Cells entries, int limb, int length) {
    boolean unsigned = readsUnsigned(entries);
    long[] residues = new long[length];
    if (entries.hasWords() && !(unsigned && entries.width() == Long.SIZE)) {
      long mask = unsigned ? (1L << entries.width()) - 1 : -1;
      long[] source = entries.words(limb);
      for (int i = 0; i < source.length; i++) {
        residues[i] = source[i] & mask;
      }
      words.get(limb).reduce(residues, residues);
    } else {
      for (int i = 0; i < entries.size(); i++) {
        residues[i] = read(entries, limb, i).mod(moduli.get(limb)).longValue();
      }
    }
    return residues;
  }

  @Override
  public Cells entries(Object value) {
    if (!hasWordLimbs() && !wrapsInWords()) {
      BigInteger[] integers = ((Poly) value).toBigIntegers();
      Cells cells = Cells.zeros(coefficient, integers.length);
      var basis = new Basis(moduli);
      IntStream.range(0, integers.length).forEach(i -> basis.spread(integers[i], cells, i));
      return cells;
    }
    long[][] residues = value instanceof NttPoly evaluations
        ? reverseBits(evaluations.toEvaluations())
        : hasWordLimbs() ? ((Poly) value).toResidues() : new long[][] {((Poly) value).toLongs()};
    Cells cells = Cells.zeros(coefficient, residues[0].length);
    for (int limb = 0; limb < residues.length; limb++) {
      cells.setUnsigned(limb, residues[limb]);
      Arrays.fill(residues[limb], 0);
    }
    return cells;
  }

  /** Moves between the dialect's natural order and the engine's, in place. */
  private static long[][] reverseBits(long[][] limbs) {
    for (long[] limb : limbs) {
      int shift = Integer.numberOfLeadingZeros(limb.length) + 1;
      for (int i = 1; i < limb.length; i++) {
        int j = Integer.reverse(i) >>> shift;
        if (i < j) {
          long swapped = limb[i];
          limb[i] = limb[j];
          limb[j] = swapped;
        }
      }
    }
    return limbs;
  }

  @Override
  public Object add(Object a, Object b, Object out) {
    return a instanceof Poly poly
        ? poly.add((Poly) b, (Poly) out)
        : ((NttPoly) a).add((NttPoly) b, (NttPoly) out);
  }

  @Override
  public Object subtract(Object a, Object b, Object out) {
    return a instanceof Poly poly
        ? poly.subtract((Poly) b, (Poly) out)
        : ((NttPoly) a).subtract((NttPoly) b, (NttPoly) out);
  }

  @Override
  public Object multiply(Object a, Object b, Object out) {
    return a instanceof Poly poly
        ? poly.multiply((Poly) b, (Poly) out)
        : ((NttPoly) a).multiply((NttPoly) b, (NttPoly) out);
  }

  @Override
  public Object multiplyAdd(Object a, Object b, Object addend, Object out) {
    return a instanceof Poly poly
        ? poly.multiplyAdd((Poly) b, (Poly) addend, (Poly) out)
        : ((NttPoly) a).multiplyAdd((NttPoly) b, (NttPoly) addend, (NttPoly) out);
  }

  @Override
  public Object scale(Object a, Cells scalar, Object out) {
    if (!hasWordLimbs()) {
      BigInteger factor =
          moduli.size() == 1 ? read(scalar, 0, 0) : new Basis(moduli).standard(scalar, 0);
      return ((Poly) a).multiply(factor, (Poly) out);
    }
    for (int limb = 0; limb < words.size(); limb++) {
      words.get(limb).multiply(row(a, limb), residues(scalar, limb, 1)[0], row(out, limb));
    }
    return out;
  }

  private static long[] row(Object value, int limb) {
    return value instanceof Poly poly ? poly.array(limb) : ((NttPoly) value).array(limb);
  }

  @Override
  public Object shift(Object a, long power, Object out) {
    return ((Poly) a).multiplyByMonomial(power, (Poly) out);
  }

  /** Fills {@code out} with word limbs, starting at the given one. */
  public static Object slice(Object a, int first, Object out) {
    for (int limb = 0;
        limb < (out instanceof Poly poly ? poly.ring() : ((NttPoly) out).ring()).limbCount();
        limb++) {
      System.arraycopy(row(a, first + limb), 0, row(out, limb), 0, row(out, limb).length);
    }
    return out;
  }

  /** Substitutes x^g for x, with one g for each limb. */
  public Object substitute(Object a, List<Integer> exponents, Object out) {
    for (int i = 0; i < exponents.size(); i++) {
      Ring limb = limbRings.get(i);
      if (a instanceof Poly poly) {
        poly.restrict(limb).automorphism(exponents.get(i), ((Poly) out).restrict(limb));
      } else {
        ((NttPoly) a).restrict(limb).automorphism(exponents.get(i), ((NttPoly) out).restrict(limb));
      }
    }
    return out;
  }
}
