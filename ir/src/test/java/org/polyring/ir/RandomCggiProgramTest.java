package org.polyring.ir;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.CoefficientType.Signedness;
import org.polyring.ir.EncryptedFunction.Options;

/**
 * Random cggi programs against their meaning in the clear. With {@code -Dpolyring.fullSize=true} a few
 * run at the published sizes, which leave no more room for noise than the netlist counts on.
 */
class RandomCggiProgramTest {
  private static final boolean FULL_SIZE = Boolean.getBoolean("polyring.fullSize");
  private static final Options OPTIONS = FULL_SIZE ? Options.DEFAULT : Cggi.SMALL;

  static LongStream seeds() {
    return LongStream.range(0, Integer.getInteger("polyring.programs", FULL_SIZE ? 2 : 6));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void bitsAgreeOnAllInputs(long seed) {
    var program = new RandomBitProgram(seed, 40);
    Cggi.Keyed function = Cggi.keyed(Program.parse(program.text()).compileEncrypted(OPTIONS));
    for (int all = 0; all < 1 << RandomBitProgram.INPUTS; all++) {
      var packed = BigInteger.valueOf(all);
      List<BigInteger> bits = IntStream.range(0, RandomBitProgram.INPUTS)
          .mapToObj(i -> packed.testBit(i) ? ONE : ZERO)
          .toList();
      assertEquals(program.evaluate(bits), function.call(bits.toArray()), program::text);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void wordsAgreeOnEdgesAndRandomInputs(long seed) {
    var program = new RandomWordProgram(seed, 30);
    Options options = OPTIONS.signedness(program.signed ? Signedness.SIGNED : Signedness.UNSIGNED);
    Cggi.Keyed function = Cggi.keyed(Program.parse(program.text()).compileEncrypted(options));
    for (int round = 0; round < 4; round++) {
      List<BigInteger> arguments =
          program.parameters().stream().map(x -> sample(program, x.width())).toList();
      List<BigInteger> bits = program.evaluate(arguments);
      List<BigInteger> due = IntStream.range(0, bits.size())
          .mapToObj(i -> {
            int width = program.values.get(i).width();
            return RandomWordProgram.read(bits.get(i), width, width > 1);
          })
          .toList();
      assertEquals(
          due, function.call(arguments.toArray()), () -> arguments + "\n" + program.text());
    }
  }

  private static BigInteger sample(RandomCggiProgram program, int width) {
    BigInteger top = ONE.shiftLeft(width - 1);
    return program.random.nextBoolean()
        ? new BigInteger(width, program.random)
        : program.any(List.of(ZERO, ONE, top, top.subtract(ONE), top.add(top).subtract(ONE)));
  }
}
