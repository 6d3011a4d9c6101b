package org.polyring.internal.format;

import java.math.BigInteger;

/** A cursor over wide integers in a byte array, most significant bit first. */
final class BitPacking {
  private final byte[] bytes;
  private int position;

  /** Its low {@code pending} bits are those not yet written out, or not yet handed out. */
  private long buffer;

  private int pending;

  BitPacking(byte[] bytes) {
    this.bytes = bytes;
  }

  static long byteLength(long count, long width) {
    return (count * width + 7) / 8;
  }

  /** Appends the low {@code width} bits of the value, for a width up to 8. */
  private void put(long value, int width) {
    buffer = (buffer << width) | (value & ((1L << width) - 1));
    for (pending += width; pending >= 8; pending -= 8) {
      bytes[position++] = (byte) (buffer >>> (pending - 8));
    }
  }

  /** Appends the low {@code width} bits of the value's two's complement. */
  void put(BigInteger value, int width) {
    byte[] own = value.toByteArray();
    for (int i = (width + 7) / 8; i > 0; i--) {
      put(i <= own.length ? own[own.length - i] : own[0] >> 7, Math.min(8, width - 8 * (i - 1)));
    }
  }

  /** Fills the last byte with zeros, and returns the array. */
  byte[] finish() {
    put(0, -pending & 7);
    return bytes;
  }

  private long get(int width) {
    for (; pending < width; pending += 8) {
      buffer = (buffer << 8) | (bytes[position++] & 0xFF);
    }
    pending -= width;
    return (buffer >>> pending) & ((1L << width) - 1);
  }

  BigInteger getUnsigned(int width) {
    byte[] own = new byte[(width + 7) / 8];
    for (int i = own.length; i > 0; i--) {
      own[own.length - i] = (byte) get(Math.min(8, width - 8 * (i - 1)));
    }
    return new BigInteger(1, own);
  }

  /** Checks the unread bits of the last byte read. */
  void requireZeroPadding() {
    if (get(pending) != 0) {
      throw badPadding();
    }
  }

  static IllegalArgumentException badPadding() {
    return new IllegalArgumentException(
        "the record is not canonical: the bits that pad a row must be zero");
  }
}
