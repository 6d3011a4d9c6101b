package org.polyring.circuits.internal.lower;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.polyring.circuits.internal.program.Claim;
import org.polyring.circuits.internal.program.Instruction;
import org.polyring.circuits.internal.program.Port;
import org.polyring.circuits.internal.program.Program;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.Range;
import org.polyring.schemes.ckks.SlotNoise;

/**
 * Collects the lines of one program, and knows the noise of a line. Levels come later, so it takes every
 * register to be bootstrapped if any can be. For one use.
 */
public final class Emitter {
  /** What the doubles of encoding and of scales lose, relative to a register. */
  private static final double DOUBLES = 0x1p-46;

  final int slots;
  final SlotNoise noise;

  private final List<Program.Line> lines = new ArrayList<>();
  private final List<Port> inputs = new ArrayList<>();
  private final List<Program.Output> outputs = new ArrayList<>();
  private final List<Claim> claims = new ArrayList<>();
  private final BitSet read = new BitSet();
  private int step;

  Emitter(int slots, SlotNoise noise) {
    this.slots = slots;
    this.noise = noise;
  }

  /** Names the user's step that the next lines belong to. */
  public void beginStep(int index) {
    step = index;
  }

  int emit(Instruction instruction, List<Integer> operands) {
    operands.forEach(read::set);
    lines.add(new Program.Line(instruction, operands, step));
    return lines.size() - 1;
  }

  /** The registers that a function gives for the chunks of a vector. */
  List<Integer> eachChunk(int length, IntUnaryOperator register) {
    return IntStream.range(0, Slots.chunks(length, slots)).map(register).boxed().toList();
  }

  /** What any register gains before it is read. Part of a bootstrap's error can be alike in all slots. */
  Uncertainty ofRegister() {
    return new Uncertainty(DOUBLES, noise.bootstrap() + 2 * unit(), noise.betweenSteps());
  }

  /** What the rounding of so many numbers and plaintexts adds to the slot in which their products meet. */
  Uncertainty ofFactors(double numbers, double plaintexts) {
    double each = Slots.LIMIT * unit();
    return new Uncertainty(
        0, each * (numbers + plaintexts) / 2, each * Math.sqrt(plaintexts * slots / 6));
  }

  /** Bounds the inverse of the scale, since a rescale's noise is about half the slots times that or more. */
  private double unit() {
    return 2.2 * noise.rescale() / slots;
  }

  /** The vector in new registers, whose lines have added an error that is relative to the frame. */
  Wire result(
      int length,
      List<Integer> registers,
      Frame frame,
      Range range,
      Uncertainty carried,
      Uncertainty added) {
    Wire x = Wire.held(length, registers, frame, range, errorAfter(frame, carried, added));
    require(frame.holds(x, Slots.LIMIT));
    return x;
  }

  Uncertainty errorAfter(Frame frame, Uncertainty carried, Uncertainty added) {
    return carried.then(added.then(ofRegister()).times(frame.factor()));
  }

  static void require(boolean fits) {
    if (!fits) {
      throw new Unmet(
          "its noise is as large as its values; narrow the ranges before it, or take fewer steps");
    }
  }

  /** The next input. All must come before any other line. */
  public Wire input(int length, Range range) {
    List<Integer> registers = eachChunk(length, chunk -> emit(new Instruction.Load(), List.of()));
    var rounding = Uncertainty.ofBias(0x1p-50 * range.magnitude());
    Wire x =
        result(length, registers, Frame.of(range, rounding), range, rounding, Uncertainty.NONE);
    inputs.add(port(x));
    return x;
  }

  /** x once all lines are there. A register that none of them reads is not bootstrapped, and is cleaner. */
  public Wire atRest(Wire x) {
    if (x.registers().stream().anyMatch(read::get)) {
      return x;
    }
    Uncertainty error = x.error();
    double bootstrap = Math.abs(x.frame().factor()) * noise.bootstrap();
    double variance = error.deviation() * error.deviation() - bootstrap * bootstrap;
    return x.with(new Uncertainty(
        error.bias(), Math.max(0, error.drift() - bootstrap), Math.sqrt(Math.max(0, variance))));
  }

  /** The next output, which is held. */
  public void output(Wire x, double allowed) {
    outputs.add(new Program.Output(port(x), allowed, x.error().bound()));
  }

  /** Notes a claim on a vector that is held. */
  void claim(Claim.Kind kind, Wire x, double limit) {
    claims.add(new Claim(kind, port(x), limit));
  }

  private Port port(Wire x) {
    return new Port(
        step,
        x.length(),
        x.range(),
        x.registers(),
        x.frame().factor(),
        x.frame().pivot());
  }

  public Program program(List<String> names) {
    return new Program(slots, names, lines, inputs, outputs, claims);
  }
}
