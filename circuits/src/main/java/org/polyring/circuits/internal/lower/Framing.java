package org.polyring.circuits.internal.lower;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.polyring.circuits.internal.lower.Wire.Term;
import org.polyring.circuits.internal.program.Add;
import org.polyring.circuits.internal.program.Constant;
import org.polyring.circuits.internal.program.Linear;
import org.polyring.circuits.internal.program.Linear.Summand;

/** Brings linear forms into registers: by whole multiples where it can, and else for one level. */
public final class Framing {
  private record Request(Wire wire, double pivot) {}

  private static final double MAX_MULTIPLE = 0x1p20;

  private final Emitter out;
  private final Map<Request, Wire> done = new HashMap<>();

  Framing(Emitter out) {
    this.out = out;
  }

  /** x in registers, in any frame. */
  public Wire hold(Wire x) {
    return x.isHeld() ? x : hold(x, Ranges.pivot(x.range()), Frame.FACTOR);
  }

  /** x in registers around a pivot, with a positive factor, and with slots of up to a limit. */
  Wire hold(Wire x, double pivot, double limit) {
    if (x.isHeld() && x.frame().pivot() == pivot && x.frame().factor() > 0) {
      if (x.frame().holds(x, limit) && !x.frame().holds(x, Frame.FILL / 2)) {
        return x;
      }
    }
    var request = new Request(x, pivot);
    Wire held = done.get(request);
    if (held == null || !held.frame().holds(held, limit)) {
      Wire free = byWholeMultiples(x, pivot, limit);
      held = free != null ? free : into(x, Frame.around(pivot, x.reach(pivot)));
      Emitter.require(held.frame().holds(held, limit));
      done.put(request, held);
    }
    return held;
  }

  private @Nullable Wire byWholeMultiples(Wire x, double pivot, double limit) {
    if (!x.terms().stream().allMatch(Term::isScalar)) {
      return null;
    }
    double[] weights =
        x.terms().stream().mapToDouble(term -> term.weights().at(0)).toArray();
    double unit = Arrays.stream(weights).map(Math::abs).filter(w -> w > 0).min().orElse(0);
    double gain = Math.max(1, Math.floor(unit * Frame.FILL / x.reach(pivot)));
    var frame = new Frame(unit / gain, pivot);
    List<Long> multiples = new ArrayList<>();
    for (double weight : weights) {
      double multiple = weight / frame.factor();
      if (!(Math.abs(multiple) <= MAX_MULTIPLE
          && Math.abs(multiple - Math.rint(multiple)) <= 0x1p-51 * Math.abs(multiple))) {
        return null;
      }
      multiples.add(Math.round(multiple));
    }
    Numbers constants = x.offset().map(frame::slot);
    Uncertainty added = out.ofFactors(0, constants.isSingle() ? 0 : 1).shared();
    if (!frame.holds(x.with(out.errorAfter(frame, x.error(), added)), limit)) {
      return null;
    }
    List<Integer> registers = out.eachChunk(
        x.length(),
        chunk -> out.emit(
            new Add(multiples, constants.chunk(chunk, x.length(), out.slots, constants.at(0))),
            x.terms().stream().map(term -> term.register(chunk)).toList()));
    return out.result(x.length(), registers, frame, x.range(), x.error(), added);
  }

  /** x in a given frame, for one level. Its padding goes the way of its first value, if it can. */
  Wire into(Wire x, Frame frame) {
    return x.hasMatrix()
        ? masked(x, frame, Ranges.middle(x.range()))
        : linear(x, frame, OptionalDouble.empty());
  }

  /** The same, with a given value in the padding. */
  Wire masked(Wire x, Frame frame, double padding) {
    return linear(x, frame, OptionalDouble.of(frame.slot(padding)));
  }

  private Wire linear(Wire x, Frame frame, OptionalDouble padding) {
    List<Term> terms = x.terms().stream()
        .map(term -> term.with(term.weights().map(w -> w / frame.factor())))
        .toList();
    Numbers constants = x.offset().map(frame::slot);
    List<Linear> instructions = new ArrayList<>();
    List<Integer> registers = out.eachChunk(x.length(), chunk -> {
      List<Summand> summands = new ArrayList<>();
      List<Integer> operands = new ArrayList<>();
      for (Term term : terms) {
        double beyond =
            padding.isPresent() && term.matrix() == null ? 0 : term.weights().at(0);
        Constant weights = term.weights().chunk(chunk, x.length(), out.slots, beyond);
        if (term.matrix() == null) {
          summands.add(new Summand(weights, null));
          operands.add(term.register(chunk));
        } else {
          for (Matrix.Block block : term.matrix().blocks(chunk, out.slots)) {
            summands.add(new Summand(weights, block.diagonals()));
            operands.add(term.registers().get(block.column()));
          }
        }
      }
      if (summands.isEmpty()) {
        summands.add(new Summand(Constant.of(0), null));
        operands.add(terms.get(0).registers().get(0));
      }
      Constant constant =
          constants.chunk(chunk, x.length(), out.slots, padding.orElse(constants.at(0)));
      var instruction = new Linear(summands, 1, constant);
      instructions.add(instruction);
      return out.emit(instruction, operands);
    });
    Uncertainty added = instructions.stream()
        .map(this::noiseOf)
        .reduce((a, b) -> a.bound() > b.bound() ? a : b)
        .orElseThrow();
    return out.result(x.length(), registers, frame, x.range(), x.error(), added);
  }

  /** A fold adds up the noise of a rescale, and that of its own rotations. */
  private Uncertainty noiseOf(Linear instruction) {
    double factors = 1, rescales = 0;
    for (Summand summand : instruction.summands()) {
      var matrix = summand.matrix();
      factors += matrix == null ? 1 : (double) matrix.steps().size() * matrix.folds();
      rescales += matrix == null ? 0 : 2.0 * matrix.folds();
    }
    return out.ofFactors(0, factors)
        .shared()
        .then(Uncertainty.ofDeviation(Math.sqrt(rescales) * out.noise.rescale()));
  }
}
