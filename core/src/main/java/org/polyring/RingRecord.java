package org.polyring;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;

/**
 * A ring as the byte format describes it. Unlike a {@link Ring}, it takes no more memory than its
 * bytes did, so it can be made before the input is known to be whole.
 *
 * @param moduli one for each limb; none for exact integers
 * @param roots one for each limb; none without a full transform
 */
record RingRecord(@Nullable IntPolynomial f, List<BigInteger> moduli, List<Long> roots) {
  private static final BigInteger WIDEST_WRAP = BigInteger.ONE.shiftLeft(Limits.MAX_BITS);

  static RingRecord of(Ring ring) {
    List<BigInteger> moduli;
    if (!ring.hasModulus()) {
      moduli = List.of();
    } else if (ring.limbCount() == 1) {
      moduli = List.of(ring.modulus());
    } else {
      moduli = Arrays.stream(ring.limbModuli()).mapToObj(BigInteger::valueOf).toList();
    }
    List<Long> roots = ring.hasNtt() ? Arrays.stream(ring.roots()).boxed().toList() : List.of();
    return new RingRecord(ring.hasDegree() ? ring.divisor().polynomial() : null, moduli, roots);
  }

  static RingRecord parse(byte[] bytes) throws IOException {
    RingRecord ring;
    try {
      ring = parse(ByteBuffer.wrap(bytes));
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException(
          "the ring's description is shorter than its counts say", e);
    }
    if (!Arrays.equals(bytes, ring.toBytes())) {
      throw new IllegalArgumentException(
          "the ring's description is not canonical: it needs nonzero terms in rising order,"
              + " integers in their shortest form, and nothing after the roots");
    }
    return ring;
  }

  private static RingRecord parse(ByteBuffer in) {
    var terms = new TreeMap<Integer, BigInteger>();
    for (int n = count(in.getInt(), Limits.MAX_DEGREE + 1, "terms"); n > 0; n--) {
      terms.put(in.getInt(), getInteger(in));
    }
    var moduli = new ArrayList<BigInteger>();
    for (int n = count(in.getChar(), Limits.MAX_LIMBS, "limbs"); n > 0; n--) {
      moduli.add(getInteger(in));
    }
    BigInteger most = moduli.size() == 1 ? WIDEST_WRAP : BigInteger.valueOf(Long.MAX_VALUE);
    if (moduli.stream().anyMatch(q -> q.signum() <= 0 || q.compareTo(most) > 0)) {
      throw new IllegalArgumentException(
          "a modulus must be positive, and at most 2^16384 alone or below 2^63 as one of several");
    }
    var roots = new ArrayList<Long>();
    for (int n = count(in.getChar(), moduli.size(), "roots"); n > 0; n--) {
      roots.add(in.getLong());
    }
    return new RingRecord(terms.isEmpty() ? null : IntPolynomial.of(terms), moduli, roots);
  }

  byte[] toBytes() throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    var terms = f == null ? new TreeMap<Integer, BigInteger>() : f.terms();
    out.writeInt(terms.size());
    for (var term : terms.entrySet()) {
      out.writeInt(term.getKey());
      putInteger(term.getValue(), out);
    }
    out.writeShort(moduli.size());
    for (BigInteger q : moduli) {
      putInteger(q, out);
    }
    out.writeShort(roots.size());
    for (long root : roots) {
      out.writeLong(root);
    }
    return bytes.toByteArray();
  }

  /** Builds the ring through the factories, which validate it. */
  Ring toRing() {
    // Making it monic could widen each of its small terms to the size of q.
    if (f != null && !BigInteger.ONE.equals(f.terms().get(f.degree()))) {
      throw new IllegalArgumentException("the ring's description is not canonical: f is not monic");
    }
    RingAttr attr = f == null ? coefficients() : coefficients().withPolynomialModulus(f);
    Ring ring = Ring.of(attr, moduli.isEmpty() ? Ring.Overflow.WIDEN : Ring.Overflow.WRAP);
    if (!roots.isEmpty()) {
      ring = ring.withRoots(roots.stream().mapToLong(root -> root).toArray());
    }
    if (!equals(of(ring))) {
      throw new IllegalArgumentException(
          "the ring's description is not canonical: it has %s in place of %s"
              .formatted(this, of(ring)));
    }
    return ring;
  }

  /** A summary of bounded length, for messages. */
  @Override
  public String toString() {
    String text = "moduli %s, roots %s and f = %s"
        .formatted(moduli, roots, f == null || f.terms().size() <= 8 ? f : "a dense polynomial");
    return text.length() <= 1000 ? text : text.substring(0, 1000) + "...";
  }

  private RingAttr coefficients() {
    if (moduli.size() > 1) {
      return RingSpec.rns(moduli.stream().mapToLong(BigInteger::longValue).toArray());
    }
    // Only a type that wraps reaches the modulus 2^16384.
    return moduli.isEmpty() || moduli.get(0).equals(WIDEST_WRAP)
        ? RingAttr.of(CoefficientType.integer(Limits.MAX_BITS))
        : RingSpec.modulo(moduli.get(0));
  }

  private static int count(int count, int limit, String what) {
    if (count < 0 || count > limit) {
      throw new IllegalArgumentException("the ring's description claims %s %s; the limit is %d"
          .formatted(Integer.toUnsignedString(count), what, limit));
    }
    return count;
  }

  private static BigInteger getInteger(ByteBuffer in) {
    byte[] bytes = new byte[count(in.getChar(), Limits.MAX_BITS / 8 + 1, "bytes in an integer")];
    in.get(bytes);
    return bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes);
  }

  private static void putInteger(BigInteger value, DataOutputStream out) throws IOException {
    byte[] bytes = value.toByteArray();
    out.writeShort(bytes.length);
    out.write(bytes);
  }
}
