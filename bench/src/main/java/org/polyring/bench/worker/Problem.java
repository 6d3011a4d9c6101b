package org.polyring.bench.worker;

import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** An operation and its operands, as every contestant receives them. */
public record Problem(
    String operation, int degree, List<BigInteger> moduli, List<BigInteger> a, List<BigInteger> b) {

  /** The four lines of a {@code load} request. */
  public String request() {
    return String.join(
        "\n",
        "load " + operation + " " + degree,
        line(moduli.stream()),
        line(a.stream()),
        line(b.stream()));
  }

  static Problem read(String[] firstLine, BufferedReader in) throws IOException {
    return new Problem(
        firstLine[1], Integer.parseInt(firstLine[2]), readLine(in), readLine(in), readLine(in));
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
