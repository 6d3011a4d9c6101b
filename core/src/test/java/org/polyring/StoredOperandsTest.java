package org.polyring;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.polyring.ByteFormatTest.bytes;
import static org.polyring.Refusals.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;

/** The records of format 2, and reading into a value. */
class StoredOperandsTest {
  static final KeySwitch PLAN =
      KeySwitch.of(Ring.rns(4, 17, 97), Ring.rns(4, 113), 1).preserving(Ring.negacyclic(4, 5));

  private static InputStream in(byte[] bytes) {
    return new ByteArrayInputStream(bytes);
  }

  static Stream<Ring> rings() {
    return ByteFormatTest.rings().filter(Ring::hasDegree);
  }

  @ParameterizedTest
  @MethodSource("rings")
  void preparedOperandsMultiplyAsBefore(Ring ring) throws Exception {
    Random random = new Random(1);
    Poly a = ring.fromLongs(random.longs(ring.degree()).toArray()),
        b = a.negate().add(1);
    assertEquals(
        a.multiply(b), a.multiply(ByteFormat.readPreparedPoly(in(bytes(b.prepare())), ring)));
    PreparedMatrix matrix =
        PreparedMatrix.of(List.of(List.of(a, b, a), List.of(b, ring.zero(), a)));
    Digits digits = Digits.of(ring, 2, 9);
    Arrays.setAll(digits.array(0), j -> random.nextLong(-9, 10));
    Arrays.setAll(digits.array(1), j -> random.nextLong(-9, 10));
    assertEquals(
        matrix.multiply(digits),
        ByteFormat.readPreparedMatrix(in(bytes(matrix)), ring).multiply(digits));
    for (Object operand : List.of(matrix, b.prepare())) {
      assertArrayEquals(
          bytes(operand), bytes(ByteFormatTest.deserialize(ByteFormatTest.serialize(operand))));
    }
  }

  @ParameterizedTest
  @MethodSource("org.polyring.ByteFormatTest#rings")
  void aRefusedRecordLeavesOutAsItWas(Ring ring) throws IOException {
    Poly a = ring.fromLongs(1, -2, 3), out = ring.constant(5);
    byte[] record = bytes(a);
    assertRefused(
        () -> ByteFormat.readInto(in(Arrays.copyOf(record, record.length - 1)), out), "truncated");
    assertEquals(ring.constant(5), out);
    assertSame(out, ByteFormat.readInto(in(record), out));
    assertEquals(a, out);
    if (ring.hasNtt()) {
      assertEquals(a.toNtt(), ByteFormat.readInto(in(bytes(a.toNtt())), ring.zeroNtt()));
    }
  }

  /** The packing of whole words against the format's definition, over more than one chunk. */
  @Test
  void everyWidthPacksWithoutGaps() throws IOException {
    for (int width = 1; width <= 64; width++) {
      Ring ring = Ring.negacyclic(2053, BigInteger.ONE.shiftLeft(width));
      Poly a = ring.fromLongs(new Random(width).longs(2053).toArray());
      BigInteger bits = BigInteger.ZERO;
      for (BigInteger c : a.toBigIntegers()) {
        bits = bits.shiftLeft(width).or(c);
      }
      byte[] record = bytes(a);
      int length = (2053 * width + 7) / 8;
      assertEquals(
          bits.shiftLeft(-2053 * width & 7),
          new BigInteger(1, record, record.length - 4 - length, length));
      assertEquals(a, ByteFormat.readPoly(in(record), ring));
    }
  }

  static Map<String, Object> samples() {
    Ring ring = Ring.rns(4, 17, 97), torus = Ring.negacyclic(4, 1L << 32);
    NttPoly a = PLAN.keyRing().fromLongs(1, 2, 3, 4).toNtt();
    byte[] seed = Sampler.fromSeed(new byte[32]).nextSeed();
    return Map.of(
        "prepared", torus.fromLongs(1, -2, 3).prepare(),
        "matrix",
            PreparedMatrix.of(List.of(List.of(ring.constant(2)), List.of(ring.fromLongs(0, -1)))),
        "compact", CompactPoly.of(ring, 5, -7),
        "key", SwitchingKey.of(PLAN, 1, List.of(List.of(a, a.negate()), List.of(a.add(1), a))),
        "seeded-key", SwitchingKey.seeded(PLAN, 3, seed, List.of(a, a.negate())));
  }

  @Test
  void theSamplesOfFormatTwoStillOpen() throws Exception {
    for (var sample : samples().entrySet()) {
      byte[] expected = bytes(sample.getValue());
      assertArrayEquals(
          expected,
          ByteFormatTest.resource("/format-2/" + sample.getKey() + ".bin"),
          sample.getKey());
      Object stored = ByteFormatTest.deserialize(
          ByteFormatTest.resource("/format-2/" + sample.getKey() + ".ser"));
      assertArrayEquals(expected, bytes(stored), sample.getKey());
    }
    // What a seed expands to is part of the format.
    assertArrayEquals(
        new long[][] {{5, 8, 9, 11}, {84, 9, 56, 41}, {96, 18, 62, 50}},
        ((SwitchingKey) samples().get("seeded-key")).rows().get(1).get(1).toEvaluations());
  }

  @Test
  void everyDamagedByteIsNoticed() throws IOException {
    for (Object value : samples().values()) {
      byte[] record = bytes(value);
      for (int i = 0; i < record.length; i++) {
        byte[] damaged = record.clone(), cut = Arrays.copyOf(record, i);
        damaged[i] ^= 4;
        assertRefused(() -> ByteFormatTest.read(damaged));
        assertRefused(() -> ByteFormatTest.read(cut), "truncated");
      }
    }
  }

  @Test
  void aRecordOfAnotherFormNamesItsReader() {
    assertRefused(() -> ByteFormat.readPoly(in(bytes(samples().get("key")))), "SwitchingKey.read");
  }
}
