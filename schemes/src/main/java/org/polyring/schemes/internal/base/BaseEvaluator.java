package org.polyring.schemes.internal.base;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Range;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.circuit.Levelling;
import org.polyring.schemes.internal.circuit.Moves;
import org.polyring.schemes.internal.keys.RlwePublicKey;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Intervals;
import org.polyring.schemes.internal.rules.Scalar;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;
import org.polyring.schemes.internal.sharing.Flooding;

/** The calls that all evaluators have. Each is a short circuit, with a scheme's {@link Levelling}. */
public abstract class BaseEvaluator<C extends Ciphertext, V> implements Evaluator<C, V> {
  protected final Runner<C> runner;
  protected final Cells<C> cells;
  private final Scheme<C, V> scheme;
  private final Levelling levelling;
  private final Flooding flooding;

  protected BaseEvaluator(Scheme<C, V> scheme, Runner<C> runner, Levelling levelling) {
    this.scheme = scheme;
    this.runner = runner;
    this.cells = runner.cells;
    this.levelling = levelling;
    this.flooding = new Flooding(cells.parameters.rules, cells.parameters.keySpace());
  }

  @Override
  public final EvaluationKeys keys() {
    return runner.keys();
  }

  @Override
  public final C add(C a, C b) {
    return runner.run("add", on -> terms(on, a, b).sum(on));
  }

  @Override
  public final C add(C a, V b) {
    return add(a, scheme.encode(b));
  }

  @Override
  public final C add(C a, Plaintext b) {
    return runner.run("add", on -> on.add(facing(on, a, b), cells.plain(b)));
  }

  @Override
  public final C subtract(C a, C b) {
    return runner.run("subtract", on -> terms(on, a, b).difference(on));
  }

  @Override
  public final C subtract(C a, V b) {
    return subtract(a, scheme.encode(b));
  }

  @Override
  public final C subtract(C a, Plaintext b) {
    return runner.run("subtract", on -> on.subtract(facing(on, a, b), cells.plain(b)));
  }

  @Override
  public final C assume(C a, double low, double high) {
    Range claim = Intervals.declared(low, high);
    return runner.run("assume", on -> {
      // The claim is about the used slots alone.
      Value x = cleared(on, a);
      return on.relabel(x, on.rules.assumed(x.shape(), claim));
    });
  }

  @Override
  public final C negate(C a) {
    return runner.run("negate", on -> on.multiply(cells.value(a), Scalar.MINUS_ONE));
  }

  @Override
  public final C multiply(C a, C b) {
    return runner.run("multiply", on -> levelling.multiply(on, facing(on, a, b), facing(on, b, a)));
  }

  @Override
  public final C multiply(C a, V b) {
    return multiply(a, scheme.encode(b));
  }

  @Override
  public final C multiply(C a, Plaintext b) {
    return runner.run("multiply", on -> levelling.multiply(on, facing(on, a, b), cells.plain(b)));
  }

  @Override
  public final C rotate(C a, int step) {
    Value x = cells.value(a);
    return runner.run("rotate", on -> on.rotate(x, Moves.keyedStep(on, x, step)));
  }

  @Override
  public final List<C> rotate(C a, int[] steps) {
    Value x = cells.value(a);
    return runner.runAll("rotate", on -> {
      int[] keyed =
          Arrays.stream(steps).map(step -> Moves.keyedStep(on, x, step)).toArray();
      return Moves.rotations(on, x, keyed);
    });
  }

  @Override
  public final C conjugate(C a) {
    return runner.run("conjugate", on -> on.conjugate(cells.value(a)));
  }

  @Override
  public final C sumSlots(C a) {
    return sumSlots(a, parameters().slotCount());
  }

  @Override
  public final C sumSlots(C a, int width) {
    return runner.run("sumSlots", on -> Moves.sumSlots(on, levelling, cells.value(a), width));
  }

  @Override
  public final C toLevel(C a, int level) {
    return runner.run("toLevel", on -> levelling.toLevel(on, cells.value(a), level));
  }

  @Override
  public final C rerandomize(C a, PublicKey key) {
    return runner.run("rerandomize", on -> flooding.rerandomize(on, cells.value(a), own(key)));
  }

  @Override
  public final C flood(C a, PublicKey key, int floodingBits) {
    return floodWith(
        a, key, floodingBits, shape -> cells.parameters.rules.floodBits(shape, floodingBits));
  }

  /** Floods with a Gaussian whose deviation follows from the level and the scale. */
  protected final C floodWith(
      C a, PublicKey key, int floodingBits, ToDoubleFunction<Shape> deviationBits) {
    return runner.run("flood", on -> {
      Value x = cleared(on, a);
      return flooding.flood(on, x, own(key), floodingBits, deviationBits);
    });
  }

  private Value cleared(Arithmetic on, C a) {
    return Moves.cleared(on, levelling, cells.value(a), Slots.all(on.rules.slotCount()));
  }

  private Levelling.Terms terms(Arithmetic on, C a, C b) {
    return levelling.settleAndAlign(on, facing(on, a, b), facing(on, b, a));
  }

  /** a, with zero in those of its unused slots that the other operand uses. */
  private Value facing(Arithmetic on, C a, C other) {
    return Moves.cleared(on, levelling, cells.value(a), cells.value(other).slots());
  }

  private Value facing(Arithmetic on, C a, Plaintext other) {
    return Moves.cleared(on, levelling, cells.value(a), cells.plain(other).slots);
  }

  protected final Value facing(Arithmetic on, C a, PlainMatrix matrix) {
    Value x = cells.value(a);
    return Moves.cleared(on, levelling, x, x.slots().readBy(matrix.gain(), on.rules.rowLength()));
  }

  private RlwePublicKey own(PublicKey key) {
    return cells.parameters.keySpace().own(key);
  }
}
