package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ir.SchemeProgram.Kind;
import org.polyring.ir.SchemeProgram.Value;

/** The exact scales that lie behind the nominal ones of a program's types. */
class SchemeScalesTest {
  /** Primes this far below the scale drift as much in four levels as HEIR's do in twenty. */
  private static final long FAR = 1L << 36;

  private static List<Double> all(double value) {
    return Collections.nCopies(SchemeProgram.SLOTS, value);
  }

  private static Value square(SchemeProgram program, Value a) {
    return program.relinearize(program.product(a, a));
  }

  private static double run(SchemeProgram program, Value result, List<Double> x) {
    List<Object> results = Program.parse(program.text(result))
        .compileEncrypted(EncryptedFunction.Options.DEFAULT.allowInsecure())
        .run(x, x);
    return (Double) ((List<?>) results.get(0)).get(0);
  }

  /** HEIR chose these primes, which leave under three bits of the noise budget. */
  @Test
  void threeSquaringsFitHeirsOwnParameters() {
    long[] q = {134250497, 17179967489L, 17180262401L, 17180295169L};
    var program =
        new SchemeProgram(Kind.BGV, true, true, 13, q, new long[] {17180393473L, 17180557313L});
    Value power = program.argument(0, all(3));
    var scales = new ArrayList<Long>();
    while (power.level() > 0) {
      power = program.rescale(square(program, power));
      scales.add(power.scale());
    }
    assertEquals(List.of(21845L, 36409L, 27625L), scales);
    List<Integer> x = Collections.nCopies(SchemeProgram.SLOTS, 3);
    assertEquals(
        List.of(Collections.nCopies(SchemeProgram.SLOTS, BigInteger.valueOf(6561))),
        Program.parse(program.text(power)).compileEncrypted().run(x, x));
  }

  @Test
  void theLastLevelHoldsWhatItsNominalScalePromises() {
    var program = new SchemeProgram(Kind.CKKS, false, true, FAR);
    Value lowest = program.reduce(program.argument(0, all(80_000)), 0);
    assertEquals(80_000, run(program, lowest, all(80_000)), 1e-5);

    List<Double> tooLarge = List.of(9e5, 1.0, -7e5, 3e5, 0.0, 8e5, 5e5, -2e5);
    String message = assertThrows(ProgramException.class, () -> run(program, lowest, tooLarge))
        .getMessage();
    assertTrue(message.contains("larger first prime"), message);
    assertFalse(message.contains("magnitudeBound"), message);
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 29, FAR})
  void aResidualAtEveryLevelCostsNone(long distance) {
    var program = new SchemeProgram(Kind.CKKS, true, true, distance);
    Value x = program.argument(0, all(0.75));
    Value y = x;
    while (y.level() > 0) {
      y = program.rescale(square(program, y));
      y = program.sum(y, program.reduce(x, y.level()), true);
    }
    assertEquals(y.slots().get(0), run(program, y, x.slots()), 1e-7);
  }

  /** HEIR rescales just before a product, so the terms of a sum often have the square of the scale. */
  @ParameterizedTest
  @ValueSource(longs = {1L << 29, FAR})
  void termsMeetAtTheSquareOfTheScale(long distance) {
    var program = new SchemeProgram(Kind.CKKS, false, true, distance);
    Value x = program.argument(0, all(1.25));
    Value x2 = square(program, x);
    Value x8 = square(program, program.rescale(square(program, program.rescale(x2))));
    Value sum = program.sum(x8, program.adjust(program.reduce(x, 3), 80), false);
    sum = program.sum(sum, program.adjust(program.reduce(x2, 3), 40), false);
    sum = program.sum(sum, program.reduce(x2, 2), false);
    Value last = program.rescale(square(program, program.rescale(sum)));
    assertEquals(last.slots().get(0), run(program, last, x.slots()), 1e-6);
  }
}
