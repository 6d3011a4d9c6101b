package org.polyring.schemes.tfhe;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.radix.Radix;

/** An integer's width and sign, and how its two's complement is cut into digits, lowest first. */
record IntegerType(int bits, boolean signed, int digitBits) implements Layout {
  static final int MAX_BITS = 256;

  static IntegerType of(TfheParameters parameters, int bits, boolean signed) {
    Checks.range("bits", bits, 1, MAX_BITS);
    return new IntegerType(bits, signed, Radix.digitBits(parameters.messageModulus()));
  }

  @Override
  public int length() {
    return (bits + digitBits - 1) / digitBits;
  }

  @Override
  public int smallest() {
    return 0;
  }

  /** The last digit may have a single bit. */
  @Override
  public int largest(int i) {
    return (1 << Math.min(digitBits, bits - i * digitBits)) - 1;
  }

  int[] digits(BigInteger value) {
    if (signed && value.bitLength() >= bits) {
      throw new IllegalArgumentException(
          "the value must be from -2^%d to 2^%<d - 1 to fit %s; take more bits"
              .formatted(bits - 1, this));
    }
    if (!signed && (value.signum() < 0 || value.bitLength() > bits)) {
      throw new IllegalArgumentException("the value must be from 0 to 2^%d - 1 to fit %s; %s"
          .formatted(
              bits,
              this,
              bits < Long.SIZE
                  ? "take more bits, or a signed integer"
                  : "give one from 2^63 on as a BigInteger, or take a signed integer"));
    }
    return IntStream.range(0, length())
        .map(i -> value.shiftRight(i * digitBits).intValue() & largest(i))
        .toArray();
  }

  @Override
  public BigInteger value(int[] digits) {
    BigInteger value = BigInteger.ZERO;
    for (int i = digits.length - 1; i >= 0; i--) {
      value = value.shiftLeft(digitBits).add(BigInteger.valueOf(digits[i]));
    }
    return signed && value.testBit(bits - 1)
        ? value.subtract(BigInteger.ONE.shiftLeft(bits))
        : value;
  }

  @Override
  public void put(ByteBuffer fields) {
    fields.put(signed ? SIGNED : UNSIGNED).putInt(bits);
  }

  @Override
  public String toString() {
    return "%s integer of %d bits".formatted(signed ? "a signed" : "an unsigned", bits);
  }
}
