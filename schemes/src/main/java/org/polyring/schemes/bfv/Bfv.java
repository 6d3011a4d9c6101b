package org.polyring.schemes.bfv;

import java.io.Serial;
import java.io.Serializable;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.integer.IntegerScheme;

/**
 * Exact arithmetic modulo t, where a product is scaled by t/Q (Brakerski, 2012; Fan and Vercauteren,
 * "Somewhat practical fully homomorphic encryption", 2012).
 */
@SuppressWarnings("serial") // No field is written: Stored stands in.
public final class Bfv extends IntegerScheme<BfvCiphertext> {
  @Serial
  private static final long serialVersionUID = 1;

  private final BfvParameters parameters;

  private Bfv(BfvParameters parameters) {
    super(new BfvSteps(parameters, noKeys(parameters)));
    this.parameters = parameters;
  }

  /** The scheme with these parameters. */
  public static Bfv of(BfvParameters parameters) {
    return new Bfv(parameters);
  }

  @Override
  public BfvParameters parameters() {
    return parameters;
  }

  @Override
  public BfvEvaluator evaluator(EvaluationKeys keys) {
    return new BfvEvaluator(this, new BfvSteps(parameters, keys));
  }

  @Override
  public BfvEvaluator evaluator() {
    return evaluator(noKeys(parameters));
  }

  @Serial
  private Object writeReplace() {
    return new Stored(parameters);
  }

  private record Stored(BfvParameters parameters) implements Serializable {
    @Serial
    private Object readResolve() {
      return of(parameters);
    }
  }
}
