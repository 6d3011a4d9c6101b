package org.polyring.bench.worker;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * An operation and its operands, as every contestant receives them.
 *
 * @param special how many of the moduli, at their end, are the special primes of key switching
 */
public record Problem(
    String operation,
    int degree,
    List<BigInteger> moduli,
    List<BigInteger> a,
    List<BigInteger> b,
    int special) {

  /** A problem with no special primes. */
  public Problem(
      String operation,
      int degree,
      List<BigInteger> moduli,
      List<BigInteger> a,
      List<BigInteger> b) {
    this(operation, degree, moduli, a, b, 0);
  }

  /** The first half of a, as CKKS slots in [-1, 1). */
  public double[] slotsA() {
    return reals(a.subList(0, degree / 2));
  }

  /** The first half of b, likewise. */
  public double[] slotsB() {
    return reals(b.subList(0, degree / 2));
  }

  /** Maps residues of the least modulus to [-1, 1). */
  double[] reals(List<BigInteger> residues) {
    double bound = Collections.min(moduli).doubleValue();
    return residues.stream().mapToDouble(r -> 2 * r.doubleValue() / bound - 1).toArray();
  }

  /** The moduli before the special primes. */
  long[] primes() {
    return words(moduli.subList(0, moduli.size() - special));
  }

  long[] specialPrimes() {
    return words(moduli.subList(moduli.size() - special, moduli.size()));
  }

  /** A CKKS scale is the power of two nearest to the top prime. */
  int scaleBits() {
    long[] primes = primes();
    return (int) Math.round(Math.log((double) primes[primes.length - 1]) / Math.log(2));
  }

  /** The four lines of a {@code load} request. */
  public String request() {
    return String.join(
        "\n",
        "load " + operation + " " + degree + " " + special,
        line(moduli.stream()),
        line(a.stream()),
        line(b.stream()));
  }

  static Problem read(String[] firstLine, BufferedReader in) throws IOException {
    return new Problem(
        firstLine[1],
        Integer.parseInt(firstLine[2]),
        readLine(in),
        readLine(in),
        readLine(in),
        Integer.parseInt(firstLine[3]));
  }

  static String line(Stream<?> values) {
    return values.map(Object::toString).collect(joining(" "));
  }

  private static List<BigInteger> readLine(BufferedReader in) throws IOException {
    return Stream.of(in.readLine().split(" ", -1)).map(BigInteger::new).toList();
  }

  static long[] words(List<BigInteger> values) {
    return values.stream().mapToLong(BigInteger::longValueExact).toArray();
  }
}
