package org.polyring.circuits.internal.lower;

import java.util.ArrayList;
import java.util.List;
import org.polyring.circuits.internal.lower.Wire.Term;
import org.polyring.circuits.internal.program.Claim;
import org.polyring.circuits.internal.program.Constant;
import org.polyring.circuits.internal.program.Instruction;
import org.polyring.circuits.internal.program.Linear;
import org.polyring.circuits.internal.program.Polynomial;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.Range;

/** Products, sums, matrices and polynomials of vectors, each with the error that it leaves. */
public final class Algebra {
  private final Emitter out;
  private final Framing framing;

  Algebra(Emitter out, Framing framing) {
    this.out = out;
    this.framing = framing;
  }

  /** x itself, or its single value so many times. */
  public Wire spread(Wire x, int length) {
    if (x.length() == length) {
      return x;
    }
    Wire form = x.hasMatrix() ? framing.hold(x) : x;
    return new Wire(
        length, form.terms(), form.offset(), form.range(), form.error().shared());
  }

  public Wire multiply(Wire a, Wire b, Range range) {
    int length = Math.max(a.length(), b.length());
    Wire x = spread(framing.hold(a, 0, Frame.FACTOR), length);
    Wire y = spread(framing.hold(b, 0, Frame.FACTOR), length);
    List<Integer> registers = out.eachChunk(
        length,
        chunk -> out.emit(
            new Instruction.Multiply(),
            List.of(x.terms().get(0).register(chunk), y.terms().get(0).register(chunk))));
    Uncertainty ex = x.error(), ey = y.error();
    double biases = ex.bias() * ey.bias();
    Uncertainty carried = ex.times(y.range().magnitude())
        .plus(ey.times(x.range().magnitude()))
        .plus(new Uncertainty(biases, ex.bound() * ey.bound() - biases, 0));
    var frame = new Frame(x.frame().factor() * y.frame().factor(), 0);
    return out.result(length, registers, frame, range, carried, Uncertainty.NONE);
  }

  /** The sum of the weights times the values, which fills the slots of one register. */
  public Wire total(Wire vector, Numbers weights, Range range) {
    Wire x = vector.hasMatrix() ? framing.hold(vector) : vector;
    int length = x.length(), period = Slots.period(length, out.slots);
    Uncertainty carried = x.error()
        .summed(weights.sum(length, Math::abs), Math.sqrt(weights.sum(length, w -> w * w)));
    Frame frame = Frame.of(range, carried);
    List<Linear.Summand> summands = new ArrayList<>();
    List<Integer> operands = new ArrayList<>();
    for (Term term : x.terms()) {
      Numbers scaled = term.weights().times(weights).map(w -> w / frame.factor());
      for (int chunk = 0; chunk < Slots.chunks(length, out.slots); chunk++) {
        summands.add(new Linear.Summand(scaled.chunk(chunk, length, out.slots, 0), null));
        operands.add(term.register(chunk));
      }
    }
    var constant = Constant.of(frame.slot(x.offset().times(weights).sum(length, c -> c)));
    int register = out.emit(new Linear(summands, period, constant), operands);
    double numbers =
        summands.stream().filter(s -> s.weights().period().length == 1).count();
    Uncertainty added = out.ofFactors(numbers * period, (summands.size() - numbers) * period);
    return out.result(1, List.of(register), frame, range, carried, added);
  }

  /** The product, which stays a form, so that the linear steps after it join its level. */
  public Wire times(Matrix matrix, Wire vector) {
    Wire x = framing.hold(vector);
    Frame frame = x.frame();
    var term = new Term(Numbers.of(frame.factor()), x.registers(), x.length(), matrix);
    Uncertainty rotated =
        x.error().then(Uncertainty.ofDeviation(out.noise.rescale()).times(frame.factor()));
    return new Wire(
        matrix.rowCount(),
        List.of(term),
        frame.pivot() == 0 ? Numbers.ZERO : matrix.rowSums().times(x.offset()),
        matrix.range(x.range()),
        rotated.summed(matrix.gain(), matrix.norm()).shared());
  }

  /** x in a frame that fits a narrower range. The padding knows of no claim, so it is replaced. */
  public Wire assume(Wire x, Range range) {
    Wire claimed = x.within(range);
    Wire held = framing.masked(claimed, Frame.of(range, claimed.error()), Ranges.middle(range));
    out.claim(Claim.Kind.INSIDE, held, held.error().bias());
    return held;
  }

  /** A function of x, by a polynomial that was fitted on the range of x. */
  public Wire apply(Fit fit, Wire argument, Range range) {
    Wire x = framing.hold(argument);
    double radius = Ranges.width(x.range()) / 2;
    if (radius > Frame.ARGUMENT * Math.abs(x.frame().factor())) {
      x = framing.hold(x, Ranges.middle(x.range()), Frame.ARGUMENT);
    }
    Uncertainty carried = fit.carry(x.error());
    Frame from = x.frame(), to = Frame.of(range, carried);
    double[] series = fit.polynomial().coefficients();
    for (int k = 0; k < series.length; k++) {
      double turned = k % 2 == 1 && from.factor() < 0 ? -series[k] : series[k];
      series[k] = k == 0 ? to.slot(turned) : turned / to.factor();
    }
    Range interval =
        Ranges.between(from.slot(x.range().low()), from.slot(x.range().high()));
    Emitter.require(Ranges.width(interval) > 0);
    var polynomial = new Polynomial(interval, series, false);
    List<Integer> operands = x.registers();
    List<Integer> registers =
        out.eachChunk(x.length(), chunk -> out.emit(polynomial, List.of(operands.get(chunk))));
    Uncertainty added = Uncertainty.ofDeviation(out.noise.ofPolynomial(series))
        .then(out.ofFactors(series.length, 0))
        .times(fit.growth(x.error()));
    return out.result(x.length(), registers, to, range, carried, added);
  }
}
