package org.polyring.schemes.tfhe;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An encrypted unsigned integer of 8 to 64 bits. Its digits have two bits where messages have four,
 * and otherwise one. Immutable and thread-safe.
 */
public final class TfheInteger {

  private final List<TfheCiphertext> digits;

  TfheInteger(List<TfheCiphertext> digits) {
    this.digits = List.copyOf(digits);
  }

  private static int digitBits(TfheParameters parameters) {
    return parameters.messageModulus() == 16 ? 2 : 1;
  }

  static int base(TfheParameters parameters) {
    return 1 << digitBits(parameters);
  }

  static int[] digitsOf(TfheParameters parameters, long value, int bits) {
    int count = digitCount(parameters, bits), width = digitBits(parameters);
    if (bits < Long.SIZE && value >>> bits != 0) {
      throw new IllegalArgumentException("the value must be from 0 to 2^%d - 1".formatted(bits));
    }
    return IntStream.range(0, count)
        .map(i -> (int) (value >>> (i * width)) & (base(parameters) - 1))
        .toArray();
  }

  private static int digitCount(TfheParameters parameters, int bits) {
    if (bits < Byte.SIZE || bits > Long.SIZE || bits % Byte.SIZE != 0) {
      throw new IllegalArgumentException(
          "bits is " + bits + "; it must be a multiple of 8, from 8 to 64");
    }
    return bits / digitBits(parameters);
  }

  /** Its width. */
  public int bits() {
    return digits.size() * digitBits(parameters());
  }

  /** Its digits, least significant first. */
  public List<TfheCiphertext> digits() {
    return digits;
  }

  /** The parameters that it was made under. */
  public TfheParameters parameters() {
    return digits.get(0).parameters();
  }

  /** The fingerprint of its secret key. */
  public long fingerprint() {
    return digits.get(0).fingerprint();
  }

  @Override
  public String toString() {
    return "an integer of %d bits under %s".formatted(bits(), parameters());
  }
}
