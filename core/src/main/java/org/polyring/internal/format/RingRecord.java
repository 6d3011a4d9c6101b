package org.polyring.internal.format;

import static org.polyring.internal.format.Sections.limited;

import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.polyring.internal.Limits;
import org.polyring.internal.Text;
import org.polyring.internal.limb.Basis;

/**
 * A ring as the byte format describes it. It takes no more memory than its bytes did, so it can be
 * made before the input is known to be whole.
 *
 * @param f the nonzero terms of f; none without one
 * @param moduli one for each limb; none for exact integers
 * @param roots one for each limb; none without a full transform
 * @param bytes all that as it is written
 */
@SuppressWarnings("ArrayRecordComponent") // Its equals is never called.
public record RingRecord(
    SortedMap<Integer, BigInteger> f, List<BigInteger> moduli, List<Long> roots, byte[] bytes) {
  /** The modulus of the widest type that wraps. */
  public static final BigInteger WIDEST_WRAP = BigInteger.ONE.shiftLeft(Limits.MAX_BITS);

  public static RingRecord of(Basis basis) {
    return of(
        basis.f() == null ? new TreeMap<>() : basis.divisor().terms(),
        basis.modulus().signum() == 0 ? List.of() : basis.moduli(),
        basis.roots());
  }

  /** The bits of q - 1. */
  int width(int limb) {
    BigInteger q = moduli.get(limb);
    return q.bitLength() - (q.bitCount() == 1 ? 1 : 0);
  }

  static RingRecord parse(byte[] bytes) {
    try {
      RingRecord ring = parse(ByteBuffer.wrap(bytes));
      Sections.requireCanonical(
          Arrays.equals(bytes, ring.bytes),
          "its ring needs nonzero terms in rising order, integers in their shortest form, and nothing after the roots");
      return ring;
    } catch (BufferUnderflowException e) {
      throw new IllegalArgumentException(
          "the ring's description is shorter than its counts say", e);
    }
  }

  private static RingRecord parse(ByteBuffer in) {
    var terms = new TreeMap<Integer, BigInteger>();
    int count = limited(Integer.toUnsignedLong(in.getInt()), Limits.MAX_DEGREE + 1, "terms");
    for (int n = count; n > 0; n--) {
      terms.put(in.getInt(), getInteger(in));
    }
    terms.values().removeIf(c -> c.signum() == 0);
    var moduli = new ArrayList<BigInteger>();
    for (int n = limited(in.getChar(), Limits.MAX_LIMBS, "limbs"); n > 0; n--) {
      moduli.add(getInteger(in));
    }
    BigInteger most = moduli.size() == 1 ? WIDEST_WRAP : BigInteger.valueOf(Long.MAX_VALUE);
    if (moduli.stream().anyMatch(q -> q.signum() <= 0 || q.compareTo(most) > 0)) {
      throw new IllegalArgumentException(
          "a modulus must be positive, and at most 2^16384 alone or below 2^63 as one of several");
    }
    var roots = new ArrayList<Long>();
    for (int n = limited(in.getChar(), moduli.size(), "roots"); n > 0; n--) {
      roots.add(in.getLong());
    }
    return of(terms, moduli, roots);
  }

  private static RingRecord of(
      SortedMap<Integer, BigInteger> f, List<BigInteger> moduli, List<Long> roots) {
    int integers = Stream.concat(f.values().stream(), moduli.stream())
        .mapToInt(x -> 3 + x.bitLength() / 8)
        .sum();
    ByteBuffer out = ByteBuffer.allocate(8 + 4 * f.size() + integers + 8 * roots.size());
    out.putInt(f.size());
    f.forEach((exponent, c) -> putInteger(c, out.putInt(exponent)));
    out.putChar((char) moduli.size());
    moduli.forEach(q -> putInteger(q, out));
    out.putChar((char) roots.size());
    roots.forEach(out::putLong);
    return new RingRecord(f, moduli, roots, out.array());
  }

  /** Refuses this unless it is how the ring that was built from it would be written. */
  public void requireSameAs(RingRecord canonical) {
    if (!Arrays.equals(bytes, canonical.bytes)) {
      throw new IllegalArgumentException(
          "the ring's description is not canonical: it has %s in place of %s"
              .formatted(this, canonical));
    }
  }

  /** A summary of bounded length, for messages. */
  @Override
  public String toString() {
    return "moduli [%s], roots [%s] and f = %s"
        .formatted(
            Text.brief(moduli, Text::brief),
            Text.brief(roots, String::valueOf),
            f.isEmpty() ? "none" : Text.brief(f));
  }

  private static BigInteger getInteger(ByteBuffer in) {
    byte[] bytes = new byte[limited(in.getChar(), Limits.MAX_BITS / 8 + 1, "bytes in an integer")];
    in.get(bytes);
    return bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes);
  }

  private static void putInteger(BigInteger value, ByteBuffer out) {
    byte[] bytes = value.toByteArray();
    out.putChar((char) bytes.length).put(bytes);
  }
}
