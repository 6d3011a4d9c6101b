package org.polyring.circuits.internal.program;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.ckks.Ckks;

/**
 * How a vector lies in ciphertexts. A long one is cut into chunks. A short one is padded to a power of two,
 * its period, and repeats over all slots, so a single number fills them. An array stands for the slots by
 * one period.
 */
public final class Slots {
  /** No slot of any register is larger, so each can be bootstrapped and decrypted. */
  public static final double LIMIT = 1.125;

  /** The largest constant that the lowest modulus holds. */
  public static final double ROOM = 2;

  /** The most values in a vector. */
  public static final int MAX_LENGTH = 1 << 26;

  private Slots() {}

  /** The least power of two that is no smaller. */
  public static int powerOfTwo(int length) {
    return Integer.highestOneBit(2 * length - 1);
  }

  public static int period(int length, int slots) {
    return Math.min(slots, powerOfTwo(length));
  }

  public static int chunks(int length, int slots) {
    return (length + slots - 1) / slots;
  }

  public static double at(double[] period, int slot) {
    return period[slot & (period.length - 1)];
  }

  public static double[] of(int period, IntToDoubleFunction slot) {
    double[] values = new double[period];
    Arrays.setAll(values, slot);
    return values;
  }

  /** The rotations by from, twice that, and so on below to, which together visit each multiple of from. */
  public static int[] doublings(int from, int to) {
    return IntStream.iterate(from, step -> step < to, step -> 2 * step).toArray();
  }

  static double[] plus(double[] a, double[] b) {
    return of(Math.max(a.length, b.length), i -> at(a, i) + at(b, i));
  }

  static double[] times(double[] a, double[] b) {
    return of(Math.max(a.length, b.length), i -> at(a, i) * at(b, i));
  }

  static double[] rotated(double[] a, int step) {
    return of(a.length, i -> at(a, i + step));
  }

  /** In each slot, the sum over the {@link #doublings}. */
  static double[] folded(double[] a, int from, int to) {
    double[] sum = a;
    for (int step : doublings(from, to)) {
      sum = plus(sum, rotated(sum, step));
    }
    return sum;
  }

  static Plaintext encode(Ckks ckks, double[] period) {
    return ckks.encode(of(ckks.parameters().slotCount(), i -> at(period, i)));
  }
}
