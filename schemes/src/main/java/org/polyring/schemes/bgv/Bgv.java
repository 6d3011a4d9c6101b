package org.polyring.schemes.bgv;

import java.io.Serial;
import java.io.Serializable;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.integer.IntegerScheme;

/**
 * Exact arithmetic modulo t, where each product drops a prime (Brakerski, Gentry and
 * Vaikuntanathan, "(Leveled) fully homomorphic encryption without bootstrapping", 2012).
 */
@SuppressWarnings("serial") // No field is written: Stored stands in.
public final class Bgv extends IntegerScheme<BgvCiphertext> {
  @Serial
  private static final long serialVersionUID = 1;

  private final BgvParameters parameters;

  private Bgv(BgvParameters parameters) {
    super(new BgvSteps(parameters, noKeys(parameters)));
    this.parameters = parameters;
  }

  /** The scheme with these parameters. */
  public static Bgv of(BgvParameters parameters) {
    return new Bgv(parameters);
  }

  @Override
  public BgvParameters parameters() {
    return parameters;
  }

  @Override
  public BgvEvaluator evaluator(EvaluationKeys keys) {
    return new BgvEvaluator(this, new BgvSteps(parameters, keys));
  }

  @Override
  public BgvEvaluator evaluator() {
    return evaluator(noKeys(parameters));
  }

  @Serial
  private Object writeReplace() {
    return new Stored(parameters);
  }

  private record Stored(BgvParameters parameters) implements Serializable {
    @Serial
    private Object readResolve() {
      return of(parameters);
    }
  }
}
