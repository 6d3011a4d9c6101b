package org.polyring.circuits.internal.lower;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.polyring.circuits.internal.program.Add;
import org.polyring.circuits.internal.program.Claim;
import org.polyring.circuits.internal.program.Constant;
import org.polyring.circuits.internal.program.Instruction;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.Range;

/** The largest value, and where it is. */
public final class Extremes {
  /** The fraction of the gap of an argmax by which its operand, and then its maximum, may each be off. */
  public static final double GAP_SHARE = 1.0 / 16;

  /** Up to this length, an argmax compares all pairs at once. */
  private static final int MAX_PAIRED = 64;

  private final Emitter out;
  private final Framing framing;
  private final Algebra algebra;
  private final Comparisons comparisons;

  Extremes(Emitter out, Framing framing, Algebra algebra, Comparisons comparisons) {
    this.out = out;
    this.framing = framing;
    this.algebra = algebra;
    this.comparisons = comparisons;
  }

  /** The rounds of a tournament among so many. */
  public static int rounds(int length) {
    return Integer.numberOfTrailingZeros(Slots.powerOfTwo(length));
  }

  /** The slots that an argmax can use. */
  public static int argmaxSlots(int length) {
    int period = Slots.powerOfTwo(length);
    return length <= MAX_PAIRED ? period * period : period;
  }

  /** The larger of each pair of values. */
  public Wire larger(Wire a, Wire b, double error) {
    Frame frame = halfFull(Ranges.hull(a.range(), b.range()), a.error().plus(b.error()), error);
    Wire larger = larger(framing.into(a, frame), framing.into(b, frame), frame, error);
    return larger.with(larger.error().shared());
  }

  /** The largest value, by a tournament: first among the chunks, and then among the slots. */
  public Wire largest(Wire x, double error) {
    Frame frame = halfFull(x.range(), x.error(), error);
    Wire all = framing.masked(x, frame, x.range().low());
    int period = Slots.period(x.length(), out.slots);
    double share = error / rounds(x.length());
    Deque<Wire> players = new ArrayDeque<>();
    for (int register : all.registers()) {
      players.add(Wire.held(period, List.of(register), frame, all.range(), all.error()));
    }
    while (players.size() > 1) {
      players.add(larger(players.remove(), players.remove(), frame, share));
    }
    Wire best = players.remove();
    for (int step : Slots.doublings(1, period)) {
      best = larger(rotated(best, step), best, frame, share);
    }
    return Wire.held(1, best.registers(), frame, x.range(), best.error().shared());
  }

  /** A frame in which the difference of any two values is still the argument of a polynomial. */
  private static Frame halfFull(Range range, Uncertainty carried, double error) {
    return Frame.around(Ranges.middle(range), Ranges.width(range) + 2 * (carried.bound() + error));
  }

  /**
   * b + relu(a - b). An error added to a maximum is one added to each of its operands, so a value's error is
   * the sum along one path through the tournament, and the errors of two operands do not add up.
   */
  private Wire larger(Wire a, Wire b, Frame frame, double error) {
    int length = a.length();
    Uncertainty carried = out.errorAfter(frame, a.error().orWorse(b.error()), Uncertainty.NONE);
    Range spread = Range.within(Ranges.width(Ranges.hull(a.range(), b.range())));
    Wire difference = Wire.held(
        length, sums(a, -1, b, 0), new Frame(frame.factor(), 0), spread, carried.times(2));
    Emitter.require(difference.frame().holds(difference, Frame.ARGUMENT));
    Wire excess = comparisons.timesSign(difference, Frame.ARGUMENT * frame.factor(), 0.5, error);
    return out.result(
        length,
        sums(b, 1, excess, excess.frame().pivot() / frame.factor()),
        frame,
        Ranges.max(a.range(), b.range()),
        carried.then(excess.error()),
        Uncertainty.NONE);
  }

  /** The registers of a + sign·b + constant. */
  private List<Integer> sums(Wire a, long sign, Wire b, double constant) {
    var add = new Add(List.of(1L, sign), Constant.of(constant));
    return out.eachChunk(
        a.length(),
        chunk -> out.emit(add, List.of(a.registers().get(chunk), b.registers().get(chunk))));
  }

  private Wire rotated(Wire x, int step) {
    int register = out.emit(new Instruction.Rotate(step), x.registers());
    return out.result(
        x.length(), List.of(register), x.frame(), x.range(), x.error(), Uncertainty.NONE);
  }

  /** 1 for the value that the user claims to lead all others by a gap, and 0 for those. */
  public Wire argmax(Wire vector, double gap, double error) {
    Wire x = framing.hold(vector);
    double bias = x.error().bias();
    out.claim(Claim.Kind.LEADS, x, gap - 2 * bias);
    // This much is left of the gap for any input that passes the check of the claim.
    double lead = gap - 4 * bias;
    if (x.length() <= MAX_PAIRED && argmaxSlots(x.length()) <= out.slots) {
      return winsAllPairs(x, lead, error);
    }
    Wire largest = algebra.spread(largest(x, GAP_SHARE * gap), x.length());
    Wire margin = x.plus(largest.affine(Numbers.of(-1), Numbers.of(lead / 2)));
    return comparisons.step(margin, lead / 2, error);
  }

  /**
   * Round j compares value i with value i + j, all rounds side by side, and the product over the rounds is
   * the result. Two that lose may be near each other, since each also has a zero among its factors.
   */
  private Wire winsAllPairs(Wire x, double lead, double error) {
    int length = x.length(), period = Slots.powerOfTwo(length), pairs = period * period;
    double width = Math.max(Ranges.width(x.range()), lead);
    double[] byes = new double[pairs];
    var differences = new Matrix(pairs, length, pair -> {
      int i = pair % period, round = pair / period;
      double[] row = new double[length];
      if (i < length && round > 0 && round < length) {
        row[i] = 1;
        row[(i + round) % length] = -1;
      } else {
        byes[pair] = width;
      }
      return row;
    });
    Wire margins = algebra
        .times(differences, x)
        .affine(Numbers.ONE, Numbers.of(byes))
        .within(Range.within(width));
    Wire wins = comparisons.step(margins, lead, Math.min(error, 1.0 / 32) / (1.1 * period));
    for (int step : Slots.doublings(period, pairs)) {
      Wire held = framing.hold(wins, 0, Frame.FACTOR);
      wins = algebra.multiply(held, rotated(held, step), Ranges.UNIT);
    }
    return Wire.held(
        length, wins.registers(), wins.frame(), Ranges.UNIT, wins.error().shared());
  }
}
