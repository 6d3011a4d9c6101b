package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.Parameters;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.integer.IntegerScheme;

/** Each result is right to its stated precision, or refused; and those that fit are hardly ever refused. */
class RandomProgramsTest {
  private static final int SETS = Integer.getInteger("polyring.sets", 40);
  private static final int PROGRAMS_PER_SET = 25;

  private final Random random = new Random(Long.getLong("polyring.seed", 22));
  private int fitting;
  private int refusedThoughFitting;
  private int refused;

  private static final class Reals extends RandomPrograms<CkksCiphertext, double[]> {
    Reals(Ckks ckks, Random random) {
      super(ckks, random);
    }

    @Override
    double[] array(double[] values) {
      return values;
    }

    @Override
    double number(double near) {
      return near;
    }

    @Override
    CkksCiphertext add(Evaluator<CkksCiphertext, double[]> on, CkksCiphertext x, double c) {
      return ((CkksEvaluator) on).add(x, c);
    }

    @Override
    CkksCiphertext multiply(Evaluator<CkksCiphertext, double[]> on, CkksCiphertext x, double c) {
      return ((CkksEvaluator) on).multiply(x, c);
    }
  }

  private static final class Whole<C extends IntegerCiphertext> extends RandomPrograms<C, long[]> {
    Whole(IntegerScheme<C> scheme, Random random) {
      super(scheme, random);
    }

    @Override
    long[] array(double[] values) {
      return Arrays.stream(values).mapToLong(v -> (long) v).toArray();
    }

    @Override
    double number(double near) {
      return Math.rint(near);
    }

    @Override
    C add(Evaluator<C, long[]> on, C x, double c) {
      return ((IntegerEvaluator<C>) on).add(x, (long) c);
    }

    @Override
    C multiply(Evaluator<C, long[]> on, C x, double c) {
      return ((IntegerEvaluator<C>) on).multiply(x, (long) c);
    }
  }

  @Test
  void ckks() {
    for (int set = 0; set < SETS; set++) {
      int depth = 1 + random.nextInt(4);
      var builder = CkksParameters.builder().insecureDegree(64).slots(1 << random.nextInt(6));
      if (set % 3 == 0) {
        int[] bits =
            IntStream.rangeClosed(0, depth).map(level -> level == 0 ? 55 : 45).toArray();
        builder.primes(Parameters.modulusChain(64, bits));
      }
      if (set % 2 == 0) {
        double size = Math.pow(10, random.nextInt(-1, 3));
        builder.inputRange(-size, size);
      }
      var programs = new Reals(Ckks.of(builder.depth(depth).build()), random);
      IntStream.range(0, PROGRAMS_PER_SET).forEach(i -> checkReals(programs));
    }
    checkRefusals();
    assertTrue(fitting < SETS * PROGRAMS_PER_SET, "some programs must pass the magnitude bound");
  }

  private void checkReals(Reals programs) {
    RandomPrograms.Triple<CkksCiphertext> result = programs.run(1 + random.nextInt(8));
    double[] expected = result.clear().values();
    boolean fits = result.clear().largest() <= result.real().parameters().magnitudeBound();
    fitting += fits ? 1 : 0;
    try {
      double[] actual = programs.scheme.decrypt(result.real(), programs.secret);
      assertArrayEquals(expected, actual, 8 * Math.pow(2, -result.real().precisionBits()));
      assertArrayEquals(expected, actual, Math.max(1, result.clear().largest()) / 2);
      assertArrayEquals(
          expected, programs.dry.decrypt(result.dry()), 1e-11 * (256 + programs.largest));
    } catch (NoiseException refusal) {
      refused++;
      refusedThoughFitting += fits ? 1 : 0;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"BGV", "BFV"})
  void integers(String name) {
    for (int set = 0; set < SETS; set++) {
      int depth = 1 + random.nextInt(3);
      IntegerParameters.Builder<?, ?> builder =
          name.equals("BGV") ? BgvParameters.builder() : BfvParameters.builder();
      builder.insecureDegree(8 << random.nextInt(4)).depth(depth);
      if (set % 3 == 0) {
        builder.primes(NttPrimes.find(64, 59, depth + 2));
      }
      if (set % 2 == 0) {
        int size = 1 + random.nextInt(10);
        builder.inputRange(-size, size);
      }
      var programs = new Whole<>(builder.build().scheme(), random);
      IntStream.range(0, PROGRAMS_PER_SET).forEach(i -> checkIntegers(programs));
    }
    checkRefusals();
  }

  /** A program fits unless its declared ranges let it wrap, which the user is told at that step. */
  private <C extends IntegerCiphertext> void checkIntegers(Whole<C> programs) {
    try {
      RandomPrograms.Triple<C> result = programs.run(1 + random.nextInt(8));
      long[] actual = programs.scheme.decrypt(result.real(), programs.secret);
      assertArrayEquals(programs.dry.decrypt(result.dry()), actual);
      assertArrayEquals(
          result.clear().values(),
          Arrays.stream(actual).asDoubleStream().toArray(),
          programs.largest < 0x1p52 ? 0 : 1e4);
      fitting++;
    } catch (NoiseException refusal) {
      refused++;
      if (!refusal.reason().contains("could reach")) {
        fitting++;
        refusedThoughFitting++;
      }
    }
  }

  private void checkRefusals() {
    String counts = "%d programs fit, of which %d were refused; %d were refused in all"
        .formatted(fitting, refusedThoughFitting, refused);
    System.out.println(counts);
    assertTrue(
        fitting > SETS * PROGRAMS_PER_SET / 2 && 100 * refusedThoughFitting < fitting, counts);
  }
}
