package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lowering never changes a result. The property {@code polyring.programs} asks for more seeds. */
class RandomProgramTest {
  private static final int PROGRAMS = Integer.getInteger("polyring.programs", 25);

  @ParameterizedTest
  @CsvSource({
    "1, 3 5, true",
    "2, 13, true",
    "8, 17 97 193, true",
    "16, 1125899906842273 9223372036854775073, true",
    "4, 18446744069414584321 17, true",
    "4, 17 11, false",
    "64, 3329 4294967296, false",
    "6, 65 4294967296, false",
    "8, 18446744073709551616, false"
  })
  void compiledProgramsAgreeWithThePlainEvaluator(int degree, String moduli, boolean hasRoots) {
    var ring =
        new NaiveRing(degree, Stream.of(moduli.split(" ")).map(BigInteger::new).toList());
    boolean words = ring.moduli().get(0).bitLength() < Long.SIZE;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      var random = new Random(31L * seed + degree);
      var program = new RandomProgram(random, ring, hasRoots, words && seed % 2 == 0);
      CompiledFunction function = Program.parse(program.text()).compile();
      // Later calls meet the buffers, and the wiping, of earlier ones.
      for (int call = 0; call < 3; call++) {
        var expected = new ArrayList<Object>();
        List<Object> arguments = program.arguments(expected);
        assertEquals(
            expected,
            function.callPlain(arguments.toArray()),
            () -> program.text() + function.explain());
      }
    }
  }
}
