package org.polyring.integration;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.polyring.ByteFormat;
import org.polyring.IntPolynomial;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.RingAttr;
import org.polyring.ir.Program;

/**
 * A value of every kind that release 0f2eb72 could store. The sample files are this program's
 * output on that release's jars, so it uses only their API.
 */
final class ReleasedValues {
  static final long[] COEFFICIENTS = {-1, 2, 0, 100};

  private ReleasedValues() {}

  /** Each kind of ring, a polynomial in it, and its evaluations where it has them. */
  static List<Object> values() {
    var values = new ArrayList<Object>();
    for (Ring ring : rings()) {
      Poly poly = ring.fromLongs(COEFFICIENTS);
      values.add(ring);
      values.add(poly);
      if (ring.hasNtt()) {
        values.add(poly.toNtt());
      }
    }
    return values;
  }

  private static List<Ring> rings() {
    return List.of(
        Ring.negacyclic(4, 17),
        Ring.negacyclic(4, 17).withRoots(9),
        Ring.negacyclic(4, 1),
        Ring.negacyclic(256, 3329),
        Ring.negacyclic(64, 1125899906826241L),
        Ring.negacyclic(5, 1L << 32),
        Ring.negacyclic(4, BigInteger.TWO.pow(63)),
        Ring.negacyclic(4, BigInteger.TWO.pow(64)),
        Ring.negacyclic(4, BigInteger.TWO.pow(64).subtract(BigInteger.valueOf(59))),
        Ring.negacyclic(4, BigInteger.TWO.pow(127).subtract(BigInteger.ONE)),
        Ring.rns(4, 17, 97, 1125899906826241L, 2305843009211596801L),
        Ring.rns(4, 17, 97).withRoots(9, 50),
        Ring.rns(4, 15, 97, 16),
        ring("i32, coefficientModulus=17, polynomialModulus=<-1 + x**4>", Ring.Overflow.WRAP),
        ring(
            "i32, coefficientModulus=4591, polynomialModulus=<-1 + -1x + x**7>",
            Ring.Overflow.WRAP),
        ring("i32, coefficientModulus=97, polynomialModulus=<1 + 3x**5>", Ring.Overflow.WRAP),
        ring("i32, coefficientModulus=97", Ring.Overflow.WRAP),
        ring("i8, polynomialModulus=<1 + x**4>", Ring.Overflow.WRAP),
        ring("i128", Ring.Overflow.WRAP),
        ring("i32, polynomialModulus=<1 + x**4>", Ring.Overflow.WIDEN),
        ring("i32", Ring.Overflow.WIDEN));
  }

  private static Ring ring(String attributes, Ring.Overflow overflow) {
    return Ring.of(RingAttr.parse("<coefficientType=" + attributes + ">"), overflow);
  }

  /** A checked list holds the class of its elements, which serialization compares with today's. */
  static List<Object> checkedLists() {
    Ring ring = Ring.negacyclic(4, 17);
    Poly poly = ring.fromLongs(COEFFICIENTS);
    return List.of(
        Collections.checkedList(List.of(ring), Ring.class),
        Collections.checkedList(List.of(poly), Poly.class),
        Collections.checkedList(List.of(poly.toNtt()), NttPoly.class));
  }

  /** Writes the sample files into the folder that is named. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    try (OutputStream out = Files.newOutputStream(folder.resolve("records.bin"))) {
      for (Object value : values()) {
        write(value, out);
      }
    }
    serialize(values(), folder.resolve("values.ser"));
    serialize(checkedLists(), folder.resolve("lists.ser"));
    serialize(
        List.of(
            Ring.Overflow.WIDEN,
            refusal(() -> IntPolynomial.parse("x +")),
            refusal(() -> Program.parse("func.func @f() {\n  return %a : i32\n}"))),
        folder.resolve("others.ser"));
  }

  static void write(Object value, OutputStream out) throws IOException {
    if (value instanceof Ring ring) {
      ByteFormat.write(ring, out);
    } else if (value instanceof Poly poly) {
      ByteFormat.write(poly, out);
    } else {
      ByteFormat.write((NttPoly) value, out);
    }
  }

  private static void serialize(List<Object> objects, Path file) throws IOException {
    try (var out = new ObjectOutputStream(Files.newOutputStream(file))) {
      for (Object object : objects) {
        out.writeObject(object);
      }
    }
  }

  private static IllegalArgumentException refusal(Runnable call) {
    try {
      call.run();
    } catch (IllegalArgumentException e) {
      e.setStackTrace(new StackTraceElement[0]);
      return e;
    }
    throw new AssertionError("the call was not refused");
  }
}
