package org.polyring.schemes.ckks;

import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.base.BaseSteps;
import org.polyring.schemes.internal.base.Runner;
import org.polyring.schemes.internal.circuit.CkksLevelling;
import org.polyring.schemes.internal.circuit.MatrixProduct;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.CkksRules;

final class DefaultCkksSteps extends BaseSteps<CkksCiphertext> implements CkksSteps {
  private final CkksParameters parameters;
  private final CkksRules rules;
  private final CkksLevelling levelling;

  DefaultCkksSteps(DefaultCkksParameters parameters, Runner<CkksCiphertext> runner) {
    super(runner, parameters.levelling);
    this.parameters = parameters;
    this.rules = parameters.ckksRules;
    this.levelling = parameters.levelling;
  }

  @Override
  public CkksParameters parameters() {
    return parameters;
  }

  @Override
  public CkksCiphertext add(CkksCiphertext a, double c, CkksCiphertext out) {
    return runner.run("add", out, on -> on.add(cells.value(a), c));
  }

  @Override
  public CkksCiphertext multiply(CkksCiphertext a, double c, double scale, CkksCiphertext out) {
    return runner.run("multiply", out, on -> on.multiply(cells.value(a), c, scale));
  }

  @Override
  public CkksCiphertext multiply(
      CkksMatrix matrix, CkksCiphertext a, double scale, CkksCiphertext out) {
    PlainMatrix own = cells.matrix(matrix, matrix.parameters());
    Value x = cells.value(a);
    int level = rules.requireLevels(x.shape(), 1, 0, "a product with a matrix");
    return runner.run("multiply", out, on -> MatrixProduct.of(on, own, scale, x, level));
  }

  @Override
  public CkksCiphertext evaluate(Chebyshev p, CkksCiphertext a, double scale, CkksCiphertext out) {
    return runner.run("evaluate", out, on -> p.circuit.evaluate(on, rules, cells.value(a), scale));
  }

  @Override
  public CkksCiphertext adjust(CkksCiphertext a, int level, double scale, CkksCiphertext out) {
    return runner.run("adjust", out, on -> levelling.adjust(on, cells.value(a), level, scale));
  }

  @Override
  public CkksCiphertext withScale(CkksCiphertext a, double scale, CkksCiphertext out) {
    return runner.run("withScale", out, on -> on.readAt(cells.value(a), scale));
  }

  @Override
  public boolean awaitsRescale(CkksCiphertext a) {
    return levelling.awaitsRescale(cells.value(a).shape());
  }

  @Override
  public double scaleNear(double nominal, int level) {
    return levelling.scaleNear(nominal, level);
  }

  @Override
  public double factorScaleNear(double nominal, CkksCiphertext a) {
    return levelling.factorScaleNear(nominal, cells.value(a).shape());
  }
}
