package org.polyring.internal;

/** The sizes past which input is refused, before any memory is taken for it. */
public final class Limits {
  /** The largest degree of a polynomial. */
  public static final int MAX_DEGREE = 1 << 20;

  /** The most bits in a coefficient modulus, an integer type or an integer literal. */
  public static final int MAX_BITS = 16_384;

  /** The most limbs in an RNS basis. */
  public static final int MAX_LIMBS = 256;

  /** The most bytes in one polynomial or tensor. */
  public static final long MAX_VALUE_BYTES = 1L << 30;

  /** The most bytes in a text file. */
  public static final int MAX_TEXT_BYTES = 256 << 20;

  /** The deepest nesting of types, attributes, regions and calls. */
  public static final int MAX_NESTING = 200;

  private Limits() {}

  /** Refuses a result of so many rows of words if it is too large. */
  public static void checkRows(long rows, int length, String what, String remedy) {
    if (length > 0 && rows > MAX_VALUE_BYTES / Long.BYTES / length) {
      throw new IllegalArgumentException(
          "%s would take %d rows of %d words, past the limit of %d bytes; %s"
              .formatted(what, rows, length, MAX_VALUE_BYTES, remedy));
    }
  }

  /** Refuses a polynomial of so many coefficients, limbs and modulus bits if it is too large. */
  public static void checkPolynomialSize(int length, int limbs, int bits) {
    long bytes = (long) length * Math.max(limbs * Long.BYTES, (bits + 6) / Byte.SIZE);
    if (bytes > MAX_VALUE_BYTES) {
      throw new IllegalArgumentException("a polynomial of " + length + " coefficients would take "
          + bytes + " bytes, past the limit of " + MAX_VALUE_BYTES
          + "; use a smaller degree or modulus");
    }
  }
}
