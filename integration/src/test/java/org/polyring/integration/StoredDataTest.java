package org.polyring.integration;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.ParseException;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ir.Diagnostic;
import org.polyring.ir.ProgramException;

/** What a release stored opens, whole, for ever. The sample files are never written again. */
class StoredDataTest {
  private static InputStream sample(String name) {
    return StoredDataTest.class.getResourceAsStream("/release-0f2eb72/" + name);
  }

  @Test
  void recordsAreRead() throws IOException {
    try (InputStream in = sample("records.bin")) {
      for (Object expected : ReleasedValues.values()) {
        assertWhole(
            expected,
            expected instanceof Ring
                ? ByteFormat.readRing(in)
                : expected instanceof Poly ? ByteFormat.readPoly(in) : ByteFormat.readNttPoly(in));
      }
      assertEquals(-1, in.read());
    }
  }

  @Test
  void recordsAreStillWrittenAlike() throws IOException {
    var out = new ByteArrayOutputStream();
    for (Object value : ReleasedValues.values()) {
      ReleasedValues.write(value, out);
    }
    try (InputStream in = sample("records.bin")) {
      assertArrayEquals(in.readAllBytes(), out.toByteArray());
    }
  }

  @Test
  void serializedValuesAreRead() throws IOException, ClassNotFoundException {
    try (var in = new ObjectInputStream(sample("values.ser"))) {
      for (Object expected : ReleasedValues.values()) {
        assertWhole(expected, in.readObject());
      }
    }
  }

  @Test
  void serializedListsThatHoldAClassAreRead() throws IOException, ClassNotFoundException {
    try (var in = new ObjectInputStream(sample("lists.ser"))) {
      for (Object expected : ReleasedValues.checkedLists()) {
        assertEquals(expected, in.readObject());
      }
    }
  }

  @Test
  void serializedExceptionsAreRead() throws IOException, ClassNotFoundException {
    try (var in = new ObjectInputStream(sample("others.ser"))) {
      assertEquals(Ring.Overflow.WIDEN, in.readObject());
      var text = (ParseException) in.readObject();
      assertEquals("expected a term such as 3x**2, but found the end of the text", text.reason());
      assertEquals(List.of(1, 3), List.of(text.line(), text.column()));
      Diagnostic fault = ((ProgramException) in.readObject()).diagnostics().get(0);
      assertEquals(List.of(2, 10), List.of(fault.line(), fault.column()));
      assertEquals("  return %a : i32", fault.sourceLine());
    }
  }

  /** Equality would miss a change that today's factories and today's reader share. */
  private static void assertWhole(Object expected, Object read) {
    assertEquals(expected, read);
    if (read instanceof Ring) {
      return;
    }
    Poly poly = read instanceof NttPoly evaluations ? evaluations.toCoefficients() : (Poly) read;
    BigInteger[] coefficients = poly.toBigIntegers();
    for (int i = 0; i < ReleasedValues.COEFFICIENTS.length; i++) {
      var value = BigInteger.valueOf(ReleasedValues.COEFFICIENTS[i]);
      Ring ring = poly.ring();
      assertEquals(ring.hasModulus() ? value.mod(ring.modulus()) : value, coefficients[i]);
    }
  }
}
