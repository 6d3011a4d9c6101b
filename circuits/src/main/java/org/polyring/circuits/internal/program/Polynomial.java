package org.polyring.circuits.internal.program;

import java.util.Arrays;
import java.util.List;
import org.polyring.schemes.Range;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;

/**
 * A Chebyshev series on an interval that is at most 2 wide.
 *
 * @param real whether only the real part is kept, by adding half of the value to its conjugate
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never written.
public record Polynomial(Range interval, double[] series, boolean real) implements Instruction {
  @Override
  public int depth() {
    return Integer.SIZE - Integer.numberOfLeadingZeros(series.length - 1);
  }

  @Override
  public double work() {
    return 2 * Math.sqrt(series.length);
  }

  @Override
  public double[] inTheClear(List<double[]> operands) {
    Chebyshev p = Chebyshev.of(interval.low(), interval.high(), series);
    return Arrays.stream(operands.get(0)).map(p).toArray();
  }

  @Override
  public Kernel prepare(Ckks ckks) {
    double[] evaluated = real ? Arrays.stream(series).map(c -> c / 2).toArray() : series;
    Chebyshev p = Chebyshev.of(interval.low(), interval.high(), evaluated);
    return (on, operands) -> {
      CkksCiphertext y = on.evaluate(p, on.assume(operands.get(0), p.lower(), p.upper()));
      return real ? on.steps().add(y, on.conjugate(y), y) : y;
    };
  }
}
