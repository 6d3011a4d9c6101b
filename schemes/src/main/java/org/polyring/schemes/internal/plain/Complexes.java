package org.polyring.schemes.internal.plain;

import java.util.Arrays;

/** Complex numbers that repeat for ever. The length is a power of two. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never written once shared.
public record Complexes(double[] real, double[] imaginary) {
  public static Complexes zero(int length) {
    return new Complexes(new double[length], new double[length]);
  }

  public static Complexes constant(double real) {
    return new Complexes(new double[] {real}, new double[1]);
  }

  public int length() {
    return real.length;
  }

  public double real(int j) {
    return real[j & (real.length - 1)];
  }

  public double imaginary(int j) {
    return imaginary[j & (real.length - 1)];
  }

  public double rootMeanSquare() {
    double squares = 0;
    for (int j = 0; j < length(); j++) {
      squares += real[j] * real[j] + imaginary[j] * imaginary[j];
    }
    return Math.sqrt(squares / length());
  }

  boolean isReal() {
    return Arrays.stream(imaginary).allMatch(part -> part == 0);
  }

  /** Adds to one entry, while these numbers are being made. */
  public void add(int j, double re, double im) {
    real[j] += re;
    imaginary[j] += im;
  }

  public Complexes plus(Complexes other) {
    Complexes sum = zero(Math.max(length(), other.length()));
    for (int j = 0; j < sum.length(); j++) {
      sum.add(j, real(j) + other.real(j), imaginary(j) + other.imaginary(j));
    }
    return sum;
  }

  public Complexes times(Complexes other) {
    Complexes product = zero(Math.max(length(), other.length()));
    product.addProduct(this, other, 0);
    return product;
  }

  public Complexes times(double factor) {
    return times(constant(factor));
  }

  /** Adds a times b rotated left, while these numbers are being made. */
  void addProduct(Complexes a, Complexes b, int step) {
    for (int j = 0; j < length(); j++) {
      add(
          j,
          a.real(j) * b.real(j + step) - a.imaginary(j) * b.imaginary(j + step),
          a.real(j) * b.imaginary(j + step) + a.imaginary(j) * b.real(j + step));
    }
  }

  /** Rotated left. */
  public Complexes rotate(int step) {
    Complexes rotated = zero(length());
    for (int j = 0; j < length(); j++) {
      rotated.add(j, real(j + step), imaginary(j + step));
    }
    return rotated;
  }

  public Complexes conjugate() {
    return new Complexes(real, Arrays.stream(imaginary).map(part -> -part).toArray());
  }

  /** The same numbers, at their least period. */
  public Complexes shortest() {
    int n = length();
    while (n > 1 && repeats(real, n) && repeats(imaginary, n)) {
      n /= 2;
    }
    return new Complexes(Arrays.copyOf(real, n), Arrays.copyOf(imaginary, n));
  }

  private static boolean repeats(double[] parts, int length) {
    return Arrays.equals(parts, 0, length / 2, parts, length / 2, length);
  }
}
