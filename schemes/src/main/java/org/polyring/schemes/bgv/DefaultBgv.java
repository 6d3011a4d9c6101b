package org.polyring.schemes.bgv;

import java.io.Serial;
import java.io.Serializable;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.internal.base.Cell;
import org.polyring.schemes.internal.base.Runner;
import org.polyring.schemes.internal.circuit.BgvLevelling;
import org.polyring.schemes.internal.integer.BaseIntegerEvaluator;
import org.polyring.schemes.internal.integer.BaseIntegerScheme;

@SuppressWarnings("serial") // No field is written.
final class DefaultBgv extends BaseIntegerScheme<BgvCiphertext> implements Bgv {
  private static final class Encrypted extends Cell<DefaultBgvParameters> implements BgvCiphertext {
    Encrypted(DefaultBgvParameters parameters) {
      super(parameters);
    }
  }

  private final class Evaluation extends BaseIntegerEvaluator<BgvCiphertext>
      implements BgvEvaluator {
    Evaluation(Runner<BgvCiphertext> runner) {
      super(DefaultBgv.this, runner, new BgvLevelling(parameters.integerRules));
    }
  }

  private final DefaultBgvParameters parameters;

  DefaultBgv(DefaultBgvParameters parameters) {
    super(parameters, () -> new Encrypted(parameters));
    this.parameters = parameters;
  }

  @Override
  public BgvParameters parameters() {
    return parameters;
  }

  @Override
  public BgvEvaluator evaluator(EvaluationKeys keys) {
    return new Evaluation(runner(keys));
  }

  @Override
  public BgvEvaluator evaluator(EvaluationKeys keys, Accelerator device) {
    return new Evaluation(runner(keys, device));
  }

  @Override
  public BgvEvaluator evaluator() {
    return new Evaluation(keylessRunner());
  }

  @Override
  public BgvEvaluator evaluator(DryRun<BgvCiphertext, long[]> run) {
    return new Evaluation(runner(run));
  }

  @Serial
  private Object writeReplace() {
    return new Bgv$Stored(parameters);
  }
}

/** The serial form, under the name that stored streams have for it. */
record Bgv$Stored(BgvParameters parameters) implements Serializable {
  @Serial
  private Object readResolve() {
    return parameters.scheme();
  }
}
