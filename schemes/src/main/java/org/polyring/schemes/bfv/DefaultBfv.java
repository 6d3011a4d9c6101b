package org.polyring.schemes.bfv;

import java.io.Serial;
import java.io.Serializable;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.internal.base.Cell;
import org.polyring.schemes.internal.base.Runner;
import org.polyring.schemes.internal.circuit.BfvLevelling;
import org.polyring.schemes.internal.integer.BaseIntegerEvaluator;
import org.polyring.schemes.internal.integer.BaseIntegerScheme;

@SuppressWarnings("serial") // No field is written.
final class DefaultBfv extends BaseIntegerScheme<BfvCiphertext> implements Bfv {
  private static final class Encrypted extends Cell<DefaultBfvParameters> implements BfvCiphertext {
    Encrypted(DefaultBfvParameters parameters) {
      super(parameters);
    }
  }

  private final class Evaluation extends BaseIntegerEvaluator<BfvCiphertext>
      implements BfvEvaluator {
    Evaluation(Runner<BfvCiphertext> runner) {
      super(DefaultBfv.this, runner, new BfvLevelling(parameters.integerRules));
    }
  }

  private final DefaultBfvParameters parameters;

  DefaultBfv(DefaultBfvParameters parameters) {
    super(parameters, () -> new Encrypted(parameters));
    this.parameters = parameters;
  }

  @Override
  public BfvParameters parameters() {
    return parameters;
  }

  @Override
  public BfvEvaluator evaluator(EvaluationKeys keys) {
    return new Evaluation(runner(keys));
  }

  @Override
  public BfvEvaluator evaluator(EvaluationKeys keys, Accelerator device) {
    return new Evaluation(runner(keys, device));
  }

  @Override
  public BfvEvaluator evaluator() {
    return new Evaluation(keylessRunner());
  }

  @Override
  public BfvEvaluator evaluator(DryRun<BfvCiphertext, long[]> run) {
    return new Evaluation(runner(run));
  }

  @Serial
  private Object writeReplace() {
    return new Bfv$Stored(parameters);
  }
}

/** The serial form, under the name that stored streams have for it. */
record Bfv$Stored(BfvParameters parameters) implements Serializable {
  @Serial
  private Object readResolve() {
    return parameters.scheme();
  }
}
