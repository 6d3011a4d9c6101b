package org.polyring.ir.internal.scheme;

import java.lang.ref.SoftReference;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Types;
import org.polyring.schemes.Plaintext;

/**
 * The value of a plaintext type: numbers with no level and no scale, which are encoded for the
 * ciphertext that they meet. They repeat over the slots, so that a rotation is cyclic in their
 * length; coefficients are padded with zeros. Thread-safe.
 */
public final class Message {
  /** Integers, or for CKKS the bits of doubles. */
  private final long[] words;

  private final boolean real;
  final boolean coefficients;

  /** It keeps its last encoding, which is large, so it yields to a full heap. */
  private volatile SoftReference<@Nullable Plaintext> encoded = new SoftReference<>(null);

  Message(long[] integers, boolean coefficients) {
    this(integers, false, coefficients);
  }

  Message(double[] reals) {
    this(Arrays.stream(reals).mapToLong(Double::doubleToRawLongBits).toArray(), true, false);
  }

  private Message(long[] words, boolean real, boolean coefficients) {
    this.words = words;
    this.real = real;
    this.coefficients = coefficients;
  }

  /** Returns these values, filled up with zeros to a length. */
  public Message padded(int length) {
    return length == words.length
        ? this
        : new Message(Arrays.copyOf(words, length), real, coefficients);
  }

  /** Returns the same values, with an encoding of their own. */
  Message unencoded() {
    return new Message(words, real, coefficients);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Message that
        && real == that.real
        && coefficients == that.coefficients
        && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(words);
  }

  int length() {
    return words.length;
  }

  long[] integers(int count) {
    long[] values = new long[count];
    Arrays.setAll(values, this::word);
    return values;
  }

  double[] reals(int count) {
    double[] values = new double[count];
    Arrays.setAll(values, i -> Double.longBitsToDouble(word(i)));
    return values;
  }

  private long word(int i) {
    return i < words.length ? words[i] : coefficients ? 0 : words[i % words.length];
  }

  Plaintext plaintext(Function<Message, Plaintext> encode) {
    Plaintext known = encoded.get();
    if (known == null) {
      known = encode.apply(this);
      encoded = new SoftReference<>(known);
    }
    return known;
  }

  /** Decodes the first values. An integer is signed, and is then cut to the width of its type. */
  public void store(Cells target, int at, int count) {
    boolean toReal = Types.kind(target.element()) instanceof Real;
    for (int i = 0; i < count; i++) {
      long word = word(i);
      if (toReal) {
        target.setReal(0, at + i, Double.longBitsToDouble(word));
      } else {
        target.setInteger(
            0, at + i, BigInteger.valueOf(real ? Math.round(Double.longBitsToDouble(word)) : word));
      }
    }
  }
}
