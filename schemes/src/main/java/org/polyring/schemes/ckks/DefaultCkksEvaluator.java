package org.polyring.schemes.ckks;

import org.polyring.schemes.PublicKey;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.base.BaseEvaluator;
import org.polyring.schemes.internal.base.Runner;
import org.polyring.schemes.internal.circuit.CkksLevelling;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.CkksRules;

final class DefaultCkksEvaluator extends BaseEvaluator<CkksCiphertext, double[]>
    implements CkksEvaluator {
  private final DefaultCkksParameters parameters;
  private final CkksRules rules;
  private final CkksLevelling levelling;
  private final CkksSteps steps;

  DefaultCkksEvaluator(
      Ckks scheme, DefaultCkksParameters parameters, Runner<CkksCiphertext> runner) {
    super(scheme, runner, parameters.levelling);
    this.parameters = parameters;
    this.rules = parameters.ckksRules;
    this.levelling = parameters.levelling;
    this.steps = new DefaultCkksSteps(parameters, runner);
  }

  @Override
  public CkksParameters parameters() {
    return parameters;
  }

  @Override
  public CkksSteps steps() {
    return steps;
  }

  @Override
  public CkksCiphertext add(CkksCiphertext a, double c) {
    return steps.add(a, c, steps.newCiphertext());
  }

  @Override
  public CkksCiphertext multiply(CkksCiphertext a, double c) {
    return runner.run("multiply", on -> levelling.multiply(on, cells.value(a), c));
  }

  @Override
  public CkksCiphertext multiply(CkksMatrix matrix, CkksCiphertext a) {
    PlainMatrix own = cells.matrix(matrix, matrix.parameters());
    return runner.run("multiply", on -> levelling.multiply(on, own, facing(on, a, own)));
  }

  @Override
  public CkksCiphertext evaluate(Chebyshev p, CkksCiphertext a) {
    return runner.run("evaluate", on -> {
      Value x = levelling.settled(on, cells.value(a));
      int depth = p.circuit.depth(rules, x.shape());
      int level = rules.requireLevels(x.shape(), depth, rules.lowestLevel(), p.toString());
      return p.circuit.evaluate(on, rules, x, rules.scale(level));
    });
  }

  @Override
  public CkksCiphertext bootstrap(CkksCiphertext a) {
    return bootstrapper().bootstrap(a, steps.newCiphertext());
  }

  @Override
  public CkksBootstrapper bootstrapper() {
    return new CkksBootstrapper(runner, parameters.bootstrapPlan());
  }

  @Override
  public CkksCiphertext flood(
      CkksCiphertext a, PublicKey key, int floodingBits, int precisionBits) {
    Checks.range("precisionBits", precisionBits, -100, 45);
    return floodWith(a, key, floodingBits, shape -> rules.deviationBits(shape, precisionBits));
  }
}
