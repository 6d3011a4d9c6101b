package org.polyring.encoding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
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
    assertThrows(IllegalArgumentException.class, () -> SlotEncoder.of(Ring.negacyclic(256, 3329)));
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
}
