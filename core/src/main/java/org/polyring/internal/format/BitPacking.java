package org.polyring.internal.format;

import java.math.BigInteger;
import java.util.Arrays;

/** Integers of one width in bytes, most significant bit first. Eight of them fill whole bytes. */
final class BitPacking {
  static final String PADDING = "the bits that pad a row must be zero";

  private BitPacking() {}

  static long byteLength(long count, long width) {
    return (count * width + 7) / 8;
  }

  /** The low bits of each value's two's complement, and then zeros to the end of the byte. */
  static byte[] pack(BigInteger[] values, int width) {
    BigInteger mask = BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE);
    byte[] bytes = new byte[(int) byteLength(values.length, width)];
    for (int first = 0, at = 0; first < values.length; first += 8, at += width) {
      BigInteger eight = BigInteger.ONE; // A byte of its own, which keeps the leading zeros.
      for (int i = first; i < first + 8; i++) {
        eight =
            eight.shiftLeft(width).or(i < values.length ? values[i].and(mask) : BigInteger.ZERO);
      }
      System.arraycopy(eight.toByteArray(), 1, bytes, at, Math.min(width, bytes.length - at));
    }
    return bytes;
  }

  /** Reads so many unsigned values. */
  static BigInteger[] unpack(byte[] bytes, int count, int width) {
    BigInteger mask = BigInteger.ONE.shiftLeft(width).subtract(BigInteger.ONE);
    BigInteger[] values = new BigInteger[count];
    for (int first = 0, at = 0; first < count; first += 8, at += width) {
      BigInteger eight = new BigInteger(1, Arrays.copyOfRange(bytes, at, at + width));
      for (int i = first + 7; i >= first; i--, eight = eight.shiftRight(width)) {
        if (i < count) {
          values[i] = eight.and(mask);
        } else {
          Sections.requireCanonical(eight.and(mask).signum() == 0, PADDING);
        }
      }
    }
    return values;
  }
}
