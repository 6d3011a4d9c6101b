package org.polyring;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamConstants;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.internal.format.Envelope;
import org.polyring.internal.format.RecordHeader;
import org.polyring.internal.format.RingRecord;
import org.polyring.internal.format.Sections;
import org.polyring.rns.SwitchingKey;

class ByteFormatTest {
  private static final Ring SMALL = Ring.negacyclic(4, 17);

  private static Ring exact(String attr) {
    return Ring.of(RingAttr.parse(attr), Ring.Overflow.WIDEN);
  }

  static byte[] bytes(Object value) throws IOException {
    var out = new ByteArrayOutputStream();
    if (value instanceof Ring ring) {
      ByteFormat.write(ring, out);
    } else if (value instanceof Poly poly) {
      ByteFormat.write(poly, out);
    } else if (value instanceof PreparedPoly poly) {
      ByteFormat.write(poly, out);
    } else if (value instanceof PreparedMatrix matrix) {
      ByteFormat.write(matrix, out);
    } else if (value instanceof CompactPoly poly) {
      ByteFormat.write(poly, out);
    } else if (value instanceof SwitchingKey key) {
      key.writeTo(out);
    } else {
      ByteFormat.write((NttPoly) value, out);
    }
    return out.toByteArray();
  }

  /** Reads whatever form the record claims. */
  static Object read(byte[] bytes) throws IOException {
    var in = new ByteArrayInputStream(bytes);
    return switch (bytes.length > 5 ? bytes[5] : 0) {
      case 1 -> ByteFormat.readPoly(in);
      case 2 -> ByteFormat.readNttPoly(in);
      case 3 -> ByteFormat.preparedPoly(in, null);
      case 4 -> ByteFormat.preparedMatrix(in, null);
      case 5 -> ByteFormat.compact(in, null);
      case 6 -> SwitchingKey.read(in, StoredOperandsTest.PLAN);
      default -> ByteFormat.readRing(in);
    };
  }

  /** A record with valid checksums. */
  static byte[] seal(byte[]... sections) throws IOException {
    var out = new ByteArrayOutputStream();
    for (byte[] section : sections) {
      Sections.write(section, out);
    }
    return out.toByteArray();
  }

  static byte[] resource(String name) throws IOException {
    try (InputStream in = ByteFormatTest.class.getResourceAsStream(
        name.startsWith("/") ? name : "/format-1/" + name)) {
      return in.readAllBytes();
    }
  }

  private static void assertRefused(String cause, Executable reading) {
    String message = assertThrows(IllegalArgumentException.class, reading).getMessage();
    assertTrue(message.contains(cause), message);
  }

  static Stream<Ring> rings() {
    return Stream.of(
        SMALL,
        SMALL.withRoots(9),
        Ring.negacyclic(1, 1),
        Ring.negacyclic(256, 3329),
        Ring.negacyclic(5, 1L << 32),
        Ring.negacyclic(8, BigInteger.TWO.pow(63)),
        Ring.negacyclic(8, BigInteger.TWO.pow(63).add(BigInteger.ONE)),
        Ring.negacyclic(8, BigInteger.TWO.pow(64)),
        Ring.negacyclic(3, BigInteger.TWO.pow(16384).subtract(BigInteger.ONE)),
        Ring.rns(64, Parameters.modulusChain(64, 20, 33, 62, 63)),
        Ring.rns(4, 15, 97, 16),
        Ring.rns(4, 17, 97, 113).limbs(1, 2),
        Ring.of(RingAttr.parse("<coefficientType=i8, polynomialModulus=<-1 + x**8>>")),
        exact(
            "<coefficientType=i16, coefficientModulus=4591, polynomialModulus=<-1 + -1x + x**761>>"),
        exact("<coefficientType=i32, coefficientModulus=17>"),
        exact("<coefficientType=!rns.rns<!mod_arith.int<17 : i32>, !mod_arith.int<97 : i32>>>"),
        exact("<coefficientType=i32, polynomialModulus=<1 + x**4>>"),
        exact("<coefficientType=i32, coefficientModulus=17, polynomialModulus=<20 + 2x**3>>"),
        Ring.of(RingAttr.parse("<coefficientType=i16384>")),
        exact("<coefficientType=i32>"));
  }

  @ParameterizedTest
  @MethodSource("rings")
  void everyKindOfRingRoundTrips(Ring ring) throws Exception {
    var random = new Random(1);
    var values = new BigInteger[ring.hasDegree() ? ring.degree() : 7];
    Arrays.setAll(values, i -> new BigInteger(200, random).subtract(BigInteger.TWO.pow(199)));
    Poly poly = ring.fromBigIntegers(values);
    List<Object> all =
        List.of(ring, poly, ring.zero(), ring.constant(-1), ring.hasNtt() ? poly.toNtt() : poly);
    for (Object value : all) {
      assertEquals(value, read(bytes(value)));
    }
    assertEquals(all, deserialize(serialize(all)));
    assertEquals(poly.multiply(poly), poly.multiply((Poly) read(bytes(poly))));
  }

  static Stream<Arguments> samples() {
    BigInteger mersenne = BigInteger.TWO.pow(127).subtract(BigInteger.ONE);
    return Stream.of(
        Arguments.of("ring.bin", Ring.rns(4, 17, 97)),
        Arguments.of("word.bin", SMALL.fromLongs(1, 2, 3, 4)),
        Arguments.of("evaluations.bin", SMALL.withRoots(9).fromLongs(1, 2, 3, 4).toNtt()),
        Arguments.of("rns.bin", Ring.rns(4, 17, 97).fromLongs(-1, 824, -824)),
        Arguments.of("wide.bin", Ring.negacyclic(2, mersenne).fromLongs(-1, 3)),
        Arguments.of("integers.bin", exact("<coefficientType=i32>").fromLongs(-300, 0, 5)));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void formatOneStaysAsItIs(String file, Object value) throws IOException {
    assertEquals(value, read(resource(file)));
    assertArrayEquals(resource(file), bytes(value));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void everyTruncationAndEveryFlippedBitIsRefused(String file) throws IOException {
    byte[] whole = resource(file);
    for (int i = 0; i < whole.length; i++) {
      byte[] cut = Arrays.copyOf(whole, i);
      assertRefused("truncated", () -> read(cut));
      for (int bit = 0; bit < 8; bit++) {
        byte[] flipped = whole.clone();
        flipped[i] ^= (byte) (1 << bit);
        assertRefused(i < 4 ? "PLYR" : i == 4 ? "format" : "corrupt", () -> read(flipped));
      }
    }
  }

  /** The first ring is x^4 + 1 modulo 17 with root 2; the others differ from it. */
  @ParameterizedTest
  @CsvSource({
    "1, 4, 0, 00000002 00000000000101 00000004000101 0001 000111 0001 0000000000000002, 880000, residue 0 of limb 0",
    "1, 4, 0, 00000002 00000000000101 00000004000101 0001 000111 0001 0000000000000002, 000001, pad",
    "1, 3, 0, 00000002 00000000000101 00000004000101 0001 000111 0001 0000000000000002, 0000, degree 4",
    "1, 4, 0, 00000002 00000000000101 00000004000101 0001 000111 0001 0000000000000004, 000000, root",
    "1, 4, 0, 00000002 00000000000101 00000004000101 0001 000111 0000, 000000, roots [] and",
    "1, 4, 0, 00000002 00000004000101 00000000000101 0001 000111 0000, 000000, rising order",
    "1, 1, 0, 00000000 0001 00020011 0000, 08, shortest form",
    "1, 1, 0, 00000000 0001 000100 0000, 08, positive",
    "1, 1, 0, 00000000 0002 000111, 08, shorter",
    "1, 1, 0, 7fffffff, 08, terms",
    "1, 2, 0, 00000000 0001 000111 0000, 0800, leading term",
    "1, 1, 8, 00000000 0000 0000, 01, wider",
    "1, 1, 0, 00000000 0000 0000, 01, width",
    "2, 1, 0, 00000000 0001 000111 0000, 08, no NTT form",
    "1, 1, 0, 00000000 0001 0009010000000000000001 0000, 800000000000000080, not below the modulus",
    "1, 1, 0, 00000000 0001 0009010000000000000001 0000, 000000000000000081, pad",
    "2, 2, 0, 00000002 00000000000101 00000004000101 0001 000111 0001 0000000000000002, 0000, degree 4",
    "7, 1, 0, 00000000 0001 000111 0000, 08, form is 7",
    "1, 1099511627776, 0, 00000000 0001 000111 0000, 08, 1099511627776 coefficients",
    "1, 1048576, 16384, 00000000 0000 0000, 08, 1 GiB",
    "1, 1048576, 8192, 00000000 0000 0000, 08, truncated",
  })
  void validChecksumsDoNotExcuseBadContent(
      int form, long count, int width, String ring, String row, String cause) throws IOException {
    HexFormat hex = HexFormat.of();
    byte[] description = hex.parseHex(ring.replace(" ", ""));
    String header = "504c595201%02x%016x%08x%08x".formatted(form, count, width, description.length);
    byte[] record = seal(hex.parseHex(header), description, hex.parseHex(row));
    assertRefused(cause, () -> read(record));
  }

  @Test
  void aWideModulusCountsTowardsTheSizeLimit() {
    int most = 1 << 19; // Of 16,384 bits each, these make 1 GiB.
    Ring ring = Ring.of(RingAttr.parse("<coefficientType=i16384>"));
    RingRecord description = ring.record.get();
    assertEquals(most, new RecordHeader(Envelope.COEFFICIENTS, description, most, 0).count());
    assertRefused("1 GiB", () -> new RecordHeader(Envelope.COEFFICIENTS, description, most + 1, 0));
  }

  @Test
  void recordsFollowOneAnotherAndCanBeHeldToARing() throws IOException {
    Poly a = SMALL.fromLongs(1, 2);
    var out = new ByteArrayOutputStream();
    ByteFormat.write(a, out);
    ByteFormat.write(a.toNtt(), out);
    var in = new ByteArrayInputStream(out.toByteArray());
    assertSame(SMALL, ByteFormat.readPoly(in, SMALL).ring());
    assertEquals(a.toNtt(), ByteFormat.readNttPoly(in, SMALL));
    assertEquals(-1, in.read());

    byte[] evaluations = bytes(a.toNtt());
    assertRefused("readNttPoly", () -> ByteFormat.readPoly(new ByteArrayInputStream(evaluations)));
    assertRefused(
        "roots [9]",
        () -> ByteFormat.readNttPoly(new ByteArrayInputStream(evaluations), SMALL.withRoots(9)));
  }

  @Test
  void objectsSerializedByAnotherJvmAreReadAndChecked() throws Exception {
    byte[] stream = resource("word.ser");
    Poly a = (Poly) deserialize(stream);
    assertArrayEquals(
        new long[] {12, 15, 2, 9}, a.multiply(SMALL.fromLongs(5, 6, 7, 8)).toLongs());
    stream[stream.length - 3] ^= 1;
    assertThrows(InvalidObjectException.class, () -> deserialize(stream));
  }

  /** A stream of bare fields would give a value with no ring, whether or not it lists the superclasses. */
  @ParameterizedTest
  @ValueSource(
      classes = {
        Ring.class,
        Poly.class,
        NttPoly.class,
        PreparedPoly.class,
        PreparedMatrix.class,
        CompactPoly.class
      })
  void aStreamThatBypassesTheRecordIsRefused(Class<?> type) throws IOException {
    for (Class<?> end : List.of(type.getSuperclass(), Object.class)) {
      var bytes = new ByteArrayOutputStream();
      var out = new DataOutputStream(bytes);
      out.writeShort(ObjectStreamConstants.STREAM_MAGIC);
      out.writeShort(ObjectStreamConstants.STREAM_VERSION);
      out.write(ObjectStreamConstants.TC_OBJECT);
      for (Class<?> c = type; c != end; c = c.getSuperclass()) {
        out.write(ObjectStreamConstants.TC_CLASSDESC);
        out.writeUTF(c.getName());
        out.writeLong(ObjectStreamClass.lookup(c).getSerialVersionUID());
        out.write(ObjectStreamConstants.SC_SERIALIZABLE);
        out.writeShort(0);
        out.write(ObjectStreamConstants.TC_ENDBLOCKDATA);
      }
      out.write(ObjectStreamConstants.TC_NULL);
      var refusal =
          assertThrows(InvalidObjectException.class, () -> deserialize(bytes.toByteArray()));
      assertEquals("this class is read only through its serial form", refusal.getMessage());
    }
  }

  static byte[] serialize(Object value) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  static Object deserialize(byte[] bytes) throws IOException, ClassNotFoundException {
    return new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
  }
}
