package org.polyring.schemes.internal.integer;

import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerMatrix;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.integer.IntegerSteps;
import org.polyring.schemes.internal.base.BaseSteps;
import org.polyring.schemes.internal.base.Runner;
import org.polyring.schemes.internal.circuit.IntegerLevelling;
import org.polyring.schemes.internal.circuit.Levelling;
import org.polyring.schemes.internal.circuit.MatrixProduct;
import org.polyring.schemes.internal.plain.PlainMatrix;

final class DefaultIntegerSteps<C extends IntegerCiphertext> extends BaseSteps<C>
    implements IntegerSteps<C> {
  private final IntegerParameters parameters;

  DefaultIntegerSteps(IntegerParameters parameters, Runner<C> runner, Levelling levelling) {
    super(runner, levelling);
    this.parameters = parameters;
  }

  @Override
  public IntegerParameters parameters() {
    return parameters;
  }

  @Override
  public C add(C a, long c, C out) {
    return runner.run("add", out, on -> on.add(cells.value(a), c));
  }

  @Override
  public C multiply(IntegerMatrix matrix, C a, C out) {
    PlainMatrix own = cells.matrix(matrix, matrix.parameters());
    return runner.run(
        "multiply", out, on -> MatrixProduct.of(on, own, 1, cells.value(a), a.level()));
  }

  @Override
  public C withScale(C a, long scale, C out) {
    return runner.run(
        "withScale", out, on -> IntegerLevelling.withScale(on, cells.value(a), scale));
  }
}
