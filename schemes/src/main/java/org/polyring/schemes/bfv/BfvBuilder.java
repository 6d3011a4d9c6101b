package org.polyring.schemes.bfv;

import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.integer.IntegerBuilder;
import org.polyring.schemes.internal.integer.IntegerRequest;
import org.polyring.schemes.internal.rules.BfvRules;

/** Chooses the primes of BFV. */
final class BfvBuilder extends IntegerBuilder<BfvParameters.Builder, BfvParameters>
    implements BfvParameters.Builder {

  private static final int MAX_T_BITS = 60;

  BfvBuilder() {
    super(DefaultBfvParameters.NAME, MAX_T_BITS);
  }

  @Override
  protected BfvParameters build(IntegerRequest request) {
    Chain chain = request.chain(degree -> primesAt(degree, request));
    return new DefaultBfvParameters(
        new BfvRules(chain, request.common(), request.integers()), request.common());
  }

  @Override
  protected int mostPlaintextBits(Request request, int additions) {
    return MAX_T_BITS - 1;
  }

  private static long[] primesAt(int degree, IntegerRequest request) {
    NoiseModel model = request.model(degree);
    NoiseEstimate noise = model.fresh().shift(1);
    for (int i = 0; i < request.common().plannedDepth(); i++) {
      noise = BfvRules.timesOperand(noise, 2, model, request.t()).shift(1 + request.additionBits());
    }
    return request.primesToHold(noise, degree);
  }

  @Override
  protected BfvParameters.Builder self() {
    return this;
  }
}
