package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** Lowering never changes a result. */
class RandomProgramTest {
  private record Case(NaiveRing ring, boolean hasRoots) {
    static Case of(int degree, String moduli, boolean hasRoots) {
      return new Case(
          new NaiveRing(
              degree, Stream.of(moduli.split(" ")).map(BigInteger::new).toList()),
          hasRoots);
    }
  }

  @Provide
  Arbitrary<Case> rings() {
    return Arbitraries.of(
        Case.of(1, "3 5", true),
        Case.of(2, "13", true),
        Case.of(8, "17 97 193", true),
        Case.of(16, "1125899906842273 9223372036854775073", true),
        Case.of(4, "18446744069414584321 17", true),
        Case.of(4, "17 11", false),
        Case.of(64, "3329 4294967296", false),
        Case.of(6, "65 4294967296", false),
        Case.of(8, "18446744073709551616", false));
  }

  /** Each choice shrinks toward 0, which picks the plainest op and the latest value. */
  @Provide
  Arbitrary<List<Integer>> choices() {
    return Arbitraries.integers()
        .between(0, 1 << 16)
        .withDistribution(RandomDistribution.uniform())
        .list()
        .ofMaxSize(400)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  @Property(tries = 180)
  void compiledProgramsAgreeWithThePlainEvaluator(
      @ForAll("rings") Case chosen,
      @ForAll boolean secret,
      @ForAll("choices") List<Integer> choices) {
    boolean words = chosen.ring().moduli().get(0).bitLength() < Long.SIZE;
    var program =
        new RandomProgram(replay(choices), chosen.ring(), chosen.hasRoots(), words && secret);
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

  /** Makes bounded choices from a list, and 0 when it ends. Coefficients stay pseudorandom. */
  private static Random replay(List<Integer> choices) {
    Iterator<Integer> next = choices.iterator();
    return new Random(choices.size()) {
      private static final long serialVersionUID = 1L;

      @Override
      public int nextInt(int bound) {
        return next.hasNext() ? next.next() % bound : 0;
      }
    };
  }
}
