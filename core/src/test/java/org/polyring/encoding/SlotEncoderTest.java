package org.polyring.encoding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.polyring.Refusals.assertRefused;

import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.VectorCase;

class SlotEncoderTest {
  static List<VectorCase> batches() {
    return VectorCase.read("batch-seal");
  }

  static Stream<VectorCase> steps() {
    return VectorCase.read("galois-seal").stream().filter(c -> c.has("step"));
  }

  @ParameterizedTest
  @MethodSource("batches")
  void encodingIsSeals(VectorCase c) {
    var encoder = SlotEncoder.of(Ring.negacyclic(c.n(), c.longs("q")[0]));
    long[] slots = c.rows("a")[0];
    Poly encoded = encoder.encode(slots);
    c.assertResult(encoded.toLongs());
    assertArrayEquals(slots, encoder.decode(encoded));
  }

  @ParameterizedTest
  @MethodSource("steps")
  void elementsAreSeals(VectorCase c) {
    Rotations rotations = Rotations.of(c.n());
    int step = Integer.parseInt(c.get("step"));
    c.assertResult(new long[] {step == 0 ? rotations.conjugation() : rotations.element(step)});
  }

  @ParameterizedTest
  @CsvSource({"3, 8", "5, 8", "-3, 27"})
  void ringOperationsActOnSlotsForAnyGeneratorAndRoot(int generator, long root) {
    Rotations rotations = Rotations.of(8, generator);
    var encoder = SlotEncoder.of(Ring.negacyclic(8, 97).withRoots(root), rotations);
    Poly m = encoder.encode(1, 2, 3, 4, 5, 6, -1);
    assertArrayEquals(new long[] {1, 4, 9, 16, 25, 36, 1, 0}, encoder.decode(m.multiply(m)));
    assertEquals(encoder.encode(2, 3, 4, 1, 6, -1, 0, 5), m.automorphism(rotations.element(1)));
    assertEquals(encoder.encode(4, 1, 2, 3, 0, 5, 6, -1), m.automorphism(rotations.element(-5)));
    assertEquals(encoder.encode(5, 6, -1, 0, 1, 2, 3, 4), m.automorphism(rotations.conjugation()));
    assertEquals(1, rotations.element(0));
  }

  @Test
  void badArgumentsAreRefused() {
    var encoder = SlotEncoder.of(Ring.negacyclic(4, 17));
    for (long t : new long[] {2, 19, 65, 256}) {
      assertRefused(() -> SlotEncoder.of(Ring.negacyclic(16, t)), "1 modulo 2n");
    }
    assertThrows(IllegalArgumentException.class, () -> SlotEncoder.of(Ring.rns(4, 17, 97)));
    assertThrows(IllegalArgumentException.class, () -> Rotations.of(8, 7));
    assertThrows(IllegalArgumentException.class, () -> Rotations.of(12));
    assertThrows(IllegalArgumentException.class, () -> encoder.encode(new long[5]));
    assertThrows(
        IllegalArgumentException.class,
        () -> encoder.decode(Ring.negacyclic(4, 97).zero()));
  }

  @Test
  void slotsPastTheValuesAreClearedInAUsedBuffer() {
    SlotEncoder encoder = SlotEncoder.of(Ring.negacyclic(4, 17));
    Poly out = encoder.encode(1, 2, 3, 4);
    assertArrayEquals(new long[] {5, 0, 0, 0}, encoder.decode(encoder.encode(new long[] {5}, out)));
  }

  @Test
  void aPrimeWithFewerRootsGivesFewerSlots() {
    Ring ring = Ring.negacyclic(64, 97);
    var encoder = SlotEncoder.of(ring);
    assertEquals(16, encoder.slotCount());
    assertArrayEquals(
        Arrays.copyOf(new long[] {35, 48}, 16),
        encoder.decode(encoder.encode(5, 6).multiply(encoder.encode(7, 8))));
    assertRefused(() -> encoder.encode(new long[17]), "16 slots");
    assertRefused(() -> encoder.decode(ring.monomial(1, 5)), "coefficient 5", "x^4");
  }

  @ParameterizedTest
  @CsvSource({"64, 97, 3", "64, 97, 5", "256, 3329, 3", "32, 41, 3", "8, 13, 5"})
  void fewerSlotsRotateInTwoRows(int degree, long t, int generator) {
    Rotations rotations = Rotations.of(degree, generator);
    var encoder = SlotEncoder.of(Ring.negacyclic(degree, t), rotations);
    int n = encoder.slotCount(), row = n / 2;
    Poly m = encoder.encode(LongStream.range(0, n).toArray());
    assertArrayEquals(
        LongStream.range(0, n).map(i -> i / row * row + (i + 3) % row).toArray(),
        encoder.decode(m.automorphism(rotations.element(3))));
    assertArrayEquals(
        LongStream.range(0, n).map(i -> (i + row) % n).toArray(),
        encoder.decode(m.automorphism(rotations.conjugation())));
  }
}
