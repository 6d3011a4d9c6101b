package org.polyring.circuits.internal.lower;

import java.util.ArrayList;
import java.util.List;
import org.polyring.circuits.internal.program.Claim;
import org.polyring.circuits.internal.program.Instruction;
import org.polyring.circuits.internal.program.Polynomial;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.Range;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Sign;

/** The steps that one sign gives: a comparison with zero, ReLU and the absolute value. */
public final class Comparisons {
  private final Emitter out;
  private final Framing framing;
  private final Signs signs;

  Comparisons(Emitter out, Framing framing, Signs signs) {
    this.out = out;
    this.framing = framing;
    this.signs = signs;
  }

  /** 1 for a positive value and 0 for a negative one, which the user claims to keep a gap from zero. */
  public Wire isPositive(Wire vector, double gap, double error) {
    Wire x = framing.hold(vector, 0, Frame.ARGUMENT);
    double bias = x.error().bias();
    out.claim(Claim.Kind.APART, x, gap - bias);
    // This much is left of the gap for any input that passes the check of the claim.
    return step(x, gap - 2 * bias, error);
  }

  /** The same for true values that are known to keep the gap. The others give something in [0, 1]. */
  Wire step(Wire vector, double gap, double error) {
    Wire x = framing.hold(vector, 0, Frame.ARGUMENT);
    double reach = x.reach(0), left = gap - x.error().bound();
    Sign sign = signs.find(left / reach, 2 * error, x.error().noise() / reach);
    if (sign == null) {
      throw new Unmet(
          "it must tell values apart by %.3g of their range, and give results within %.3g, but the noise is too large for that; widen the gap, narrow the range, or allow the outputs a larger error",
          Math.max(0, gap) / reach, error);
    }
    List<Polynomial> stages = stages(sign, reach / x.frame().factor(), 0.5);
    List<Integer> registers =
        out.eachChunk(x.length(), chunk -> evaluate(stages, x.registers().get(chunk)));
    return out.result(
        x.length(),
        registers,
        new Frame(1, 0),
        Ranges.UNIT,
        Uncertainty.ofBias(sign.error() / 2),
        lastNoise(stages));
  }

  public Wire relu(Wire x, Range range, double error) {
    return kink(x, 0.5, range, error);
  }

  public Wire abs(Wire x, Range range, double error) {
    return kink(x, 1, range, error);
  }

  /** Neither function enlarges the error of its argument. */
  private Wire kink(Wire vector, double gain, Range range, double error) {
    Wire x = framing.hold(vector, 0, Frame.ARGUMENT);
    Wire y = timesSign(x, x.reach(0), gain, error);
    return new Wire(y.length(), y.terms(), y.offset(), range, x.error().shared().then(y.error()));
  }

  /**
   * x times (gain·sign(x) + 1 - gain), with the factor of x, which is held around zero and stays within a
   * reach. The error is only what this adds to the same function of the computed x.
   */
  Wire timesSign(Wire x, double reach, double gain, double error) {
    double factor = x.frame().factor();
    Signs.Kink kink = signs.kink(error / gain / reach, x.error().noise() / reach);
    List<Polynomial> stages = stages(kink.sign(), reach / factor, gain);
    List<Integer> registers = out.eachChunk(x.length(), chunk -> {
      int operand = x.registers().get(chunk);
      return out.emit(new Instruction.Multiply(), List.of(operand, evaluate(stages, operand)));
    });
    Uncertainty ofSign = lastNoise(stages).then(out.ofRegister());
    Emitter.require(kink.sign().error() + ofSign.bound() <= Slots.LIMIT - 1);
    double overshoot = (kink.sign().error() + ofSign.bound()) * x.error().noise();
    Uncertainty own = new Uncertainty(gain * kink.error() * reach, overshoot, 0)
        .then(ofSign.times(reach))
        .then(out.ofRegister().times(factor));
    var frame = new Frame(factor, gain * kink.shift() * reach);
    return Wire.held(x.length(), registers, frame, new Range(0, reach), own);
  }

  /** The stages for slots within a radius, of which the last gives gain·sign + 1 - gain. */
  private static List<Polynomial> stages(Sign sign, double radius, double gain) {
    List<Polynomial> stages = new ArrayList<>();
    for (Chebyshev stage : sign.stages()) {
      double[] series = stage.coefficients();
      if (stages.size() == sign.stages().size() - 1) {
        for (int k = 0; k < series.length; k++) {
          series[k] = k == 0 ? 1 - gain : gain * series[k];
        }
      }
      stages.add(new Polynomial(Range.within(stages.isEmpty() ? radius : 1), series, true));
    }
    return stages;
  }

  private int evaluate(List<Polynomial> stages, int operand) {
    int register = operand;
    for (Polynomial stage : stages) {
      register = out.emit(stage, List.of(register));
    }
    return register;
  }

  /** The sign absorbs the noise of all earlier stages. The last one's half is added to its conjugate. */
  private Uncertainty lastNoise(List<Polynomial> stages) {
    double[] series = stages.get(stages.size() - 1).series();
    double half = out.noise.ofPolynomial(Slots.of(series.length, k -> series[k] / 2));
    return Uncertainty.ofDeviation(2 * half).then(out.ofFactors(series.length, 0));
  }
}
