package org.polyring.ntt.internal.transform;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.polyring.ntt.NttPrimes;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.LaneType;
import org.polyring.ntt.internal.transform.Schedule.Stage;

/**
 * Random inputs do not find overflows in lazy ranges. So one test runs the bounds of {@link Range}
 * over every real schedule, and another holds the real passes to those bounds at their worst inputs.
 */
class RangeTest {
  private static final int MAX_SIZE = 1 << 21;

  /** Every way through a schedule: forward, inverse, and both operands of a product. */
  private static List<List<Stage>> paths(int degree, Butterflies.Shape shape) {
    Schedule schedule = Schedule.of(degree, shape);
    List<Stage> in = new ArrayList<>(schedule.outerForward()), out = new ArrayList<>();
    in.add(0, new Stage(Step.FORWARD_FIRST, degree));
    schedule.outerInverse().forEach(stage -> out.add(0, stage));
    out.add(new Stage(Step.INVERSE_LAST, degree));
    return List.of(
        concat(in, schedule.forwardLeaf(), List.of()),
        concat(List.of(), schedule.inverseLeaf(), out),
        concat(in, schedule.rightLeaf(shape), List.of()),
        concat(in, schedule.leftLeaf(shape), out));
  }

  private static List<Stage> concat(List<Stage> a, List<Stage> b, List<Stage> c) {
    return List.of(a, b, c).stream().flatMap(List::stream).toList();
  }

  /** The largest input that each step meets, over all degrees. */
  private static Map<Step, Double> worstInputs(Range range, int lanes) {
    Map<Step, Double> worst = new HashMap<>();
    for (int degree = range == Range.LAZY ? 4 : 8 * lanes; degree <= MAX_SIZE; degree *= 2) {
      for (List<Stage> path : paths(degree, range.shape(lanes))) {
        double size = 1;
        for (Stage stage : path) {
          worst.merge(stage.step(), size, Math::max);
          size = range.after(stage.step(), size);
        }
        // Only the right operand of a Montgomery product ends unreduced.
        assertTrue(
            size <= 1 || path.get(path.size() - 1).step() == Step.FORWARD_LAST, path::toString);
      }
    }
    return worst;
  }

  @ParameterizedTest
  @EnumSource
  void noScheduleOverflows(Range range) {
    for (int lanes = 2; lanes <= 8; lanes *= 2) {
      assertTrue(worstInputs(range, lanes).containsKey(Step.INVERSE_LAST));
    }
  }

  @ParameterizedTest
  @EnumSource
  void passesKeepTheirBounds(Range range) {
    assumeTrue(range == Range.LAZY || Backend.LANES > 1, "this JVM runs no vector kernels");
    Butterflies butterflies = range.butterflies();
    Map<Step, Double> worst = worstInputs(range, Backend.LANES);
    Random random = new Random(1);
    for (int degree = 256; degree <= 512; degree *= 2) {
      for (long q : NttPrimes.find(degree, range.bits, 12)) {
        long root = NttPrimes.smallestRoot(2 * degree, q);
        Twiddles twiddles = new Twiddles(new Reducer(q), degree, false, root, 2 * degree);
        LaneType lanes = range.lane();
        twiddles = lanes == null ? twiddles : twiddles.in(lanes);
        for (List<Stage> path : paths(degree, butterflies.shape())) {
          for (Stage stage : path) {
            new Trial(range, twiddles, butterflies, stage, random).run(worst.get(stage.step()));
          }
        }
      }
    }
  }

  /** A pass that the warm-up missed would run interpreted. */
  @ParameterizedTest
  @EnumSource
  void theDrillsReachEveryPass(LaneType type) {
    for (int lanes = 2; lanes <= 8; lanes *= 2) {
      Set<Step> drilled =
          paths(VectorTransforms.drillDegree(lanes), VectorTransforms.shape(type, lanes)).stream()
              .flatMap(List::stream)
              .map(Stage::step)
              .collect(Collectors.toSet());
      assertEquals(worstInputs(Range.valueOf(type.name()), lanes).keySet(), drilled);
    }
  }

  /** One pass on inputs at the edge of their range, against the same pass on their residues. */
  private record Trial(
      Range range, Twiddles twiddles, Butterflies butterflies, Stage stage, Random random) {
    void run(double size) {
      Step step = stage.step();
      long q = twiddles.modulus.q;
      boolean takesResidues =
          step == Step.FORWARD_FIRST || (step == Step.INVERSE_FIRST && range == Range.DOUBLE);
      boolean givesResidues = step == Step.CANONICAL || step == Step.INVERSE_LAST;
      // Only the first pass of the signed families takes negative input from outside.
      boolean unsigned = range == Range.LONG || (takesResidues && step != Step.FORWARD_FIRST);
      long[] input = extremes(takesResidues ? 1 : size, unsigned);
      // The right operand of a product: reduced in doubles, and otherwise like the left one.
      long[] other = range == Range.DOUBLE
          ? encode(extremes(0.5, false))
          : extremes(size, range == Range.LONG);
      long[] actual = apply(input, takesResidues, givesResidues, other);
      long[] expected = apply(residues(input), takesResidues, givesResidues, other);
      assertArrayEquals(residues(expected), residues(actual), () -> stage + " modulo " + q);
      double bound = range.after(step, takesResidues ? 1 : size) * q;
      for (long x : actual) {
        double magnitude = range == Range.LONG && x < 0 ? x + 0x1p64 : Math.abs((double) x);
        assertTrue(magnitude <= bound, () -> stage + " passes its bound modulo " + q);
      }
      assertTrue(!givesResidues || twiddles.modulus.areResidues(actual, actual.length));
    }

    private long[] apply(long[] input, boolean takesResidues, boolean givesResidues, long[] other) {
      Step step = stage.step();
      long[] a = takesResidues ? input.clone() : encode(input);
      long[] b = step == Step.FORWARD_FIRST || step == Step.INVERSE_FIRST ? a : other.clone();
      int span = stage.span(), length = Math.max(span, twiddles.degree / 2);
      for (int from = 0; from < twiddles.degree; from += length) {
        butterflies
            .pass(step, span)
            .run(twiddles, a, b, from, from + length, span, twiddles.scale(3, 1));
      }
      long[] result = step == Step.POINTWISE ? b : a;
      return givesResidues || range != Range.DOUBLE
          ? result
          : Arrays.stream(result)
              .map(bits -> (long) Double.longBitsToDouble(bits))
              .toArray();
    }

    /** Values within a thousandth of either end of a range. */
    private long[] extremes(double size, boolean unsigned) {
      long q = twiddles.modulus.q;
      long top = ((long) size) * q + (long) (size % 1 * q * (1 - 0x1p-40)) - 1;
      long[] a = new long[twiddles.degree];
      Arrays.setAll(a, i -> {
        long inset = random.nextLong(q >> 10);
        return random.nextBoolean() ? top - inset : unsigned ? inset : inset - top;
      });
      return a;
    }

    private long[] encode(long[] values) {
      return range == Range.DOUBLE
          ? Arrays.stream(values).map(x -> Double.doubleToLongBits((double) x)).toArray()
          : values.clone();
    }

    private long[] residues(long[] values) {
      long q = twiddles.modulus.q;
      return Arrays.stream(values)
          .map(x -> range == Range.LONG ? Long.remainderUnsigned(x, q) : Math.floorMod(x, q))
          .toArray();
    }
  }
}
