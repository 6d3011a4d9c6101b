package org.polyring.schemes.internal.integer;

import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerMatrix;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.integer.IntegerScheme;
import org.polyring.schemes.integer.IntegerSteps;
import org.polyring.schemes.internal.base.BaseEvaluator;
import org.polyring.schemes.internal.base.Runner;
import org.polyring.schemes.internal.circuit.IntegerLevelling;
import org.polyring.schemes.internal.circuit.MatrixProduct;
import org.polyring.schemes.internal.circuit.PowerCircuit;
import org.polyring.schemes.internal.plain.PlainMatrix;

/** The evaluator of BGV and BFV, which differ only in their {@link IntegerLevelling}. */
public class BaseIntegerEvaluator<C extends IntegerCiphertext> extends BaseEvaluator<C, long[]>
    implements IntegerEvaluator<C> {
  private final IntegerLevelling levelling;
  private final IntegerSteps<C> steps;

  protected BaseIntegerEvaluator(
      IntegerScheme<C> scheme, Runner<C> runner, IntegerLevelling levelling) {
    super(scheme, runner, levelling);
    this.levelling = levelling;
    this.steps = new DefaultIntegerSteps<>(scheme.parameters(), runner, levelling);
  }

  @Override
  public final IntegerParameters parameters() {
    return steps.parameters();
  }

  @Override
  public final IntegerSteps<C> steps() {
    return steps;
  }

  @Override
  public final C add(C a, long c) {
    return steps.add(a, c, steps.newCiphertext());
  }

  @Override
  public final C subtract(C a, long c) {
    // The least long has no negative, but is then far past any range, or else counts as its
    // residue.
    long negative = c == Long.MIN_VALUE && parameters().isModular()
        ? -Math.floorMod(c, parameters().plaintextModulus())
        : -c;
    return runner.run("subtract", on -> on.add(cells.value(a), negative));
  }

  @Override
  public final C multiply(C a, long c) {
    return runner.run("multiply", on -> on.multiply(cells.value(a), c, 1));
  }

  @Override
  public final C multiply(IntegerMatrix matrix, C a) {
    PlainMatrix own = cells.matrix(matrix, matrix.parameters());
    return runner.run(
        "multiply", on -> MatrixProduct.of(on, own, 1, facing(on, a, own), a.level()));
  }

  @Override
  public final C evaluate(long[] coefficients, C a) {
    return runner.run(
        "evaluate", on -> PowerCircuit.evaluate(on, levelling, coefficients, cells.value(a)));
  }
}
