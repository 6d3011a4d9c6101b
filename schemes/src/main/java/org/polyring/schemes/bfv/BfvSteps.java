package org.polyring.schemes.bfv;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.integer.IntegerSteps;
import org.polyring.schemes.internal.Checks;

/** BFV's product, which is taken over the integers and then scaled by t/Q. */
final class BfvSteps extends IntegerSteps<BfvCiphertext> {
  private final BfvParameters parameters;

  BfvSteps(BfvParameters parameters, EvaluationKeys keys) {
    super(parameters, keys);
    this.parameters = parameters;
  }

  @Override
  public BfvCiphertext newCiphertext() {
    return parameters.newCiphertext();
  }

  @Override
  public BfvCiphertext dropToLevel(BfvCiphertext a, int level, BfvCiphertext out) {
    Checks.range("level", level, 0, a.level());
    BfvCiphertext between = newCiphertext();
    BfvCiphertext x = a;
    while (x.level() > level + 1) {
      x = rescale(x, between);
    }
    return x.level() > level ? rescale(x, out) : copy(x, out);
  }

  @Override
  protected void tensor(List<NttPoly> a, List<NttPoly> b, List<NttPoly> out) {
    parameters.product(a.get(0).ring().limbCount() - 1).applyNtt(a, b, out);
  }

  @Override
  protected NoiseEstimate productNoise(BfvCiphertext a, BfvCiphertext b) {
    NoiseEstimate rounding = parameters.noiseModel().rounding(a.size() + b.size() - 1);
    return timesOperand(a, b).plus(timesOperand(b, a)).plusIndependent(rounding);
  }

  private NoiseEstimate timesOperand(BfvCiphertext a, BfvCiphertext b) {
    return BfvParameters.timesOperand(
        a.noise(),
        b.size(),
        parameters.noiseModel(),
        parameters.degree(),
        parameters.plaintextModulus());
  }

  @Override
  protected double dividedScale(double scale, int level) {
    return 1;
  }
}
