package org.polyring.schemes.bgv;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.ntt.Modulus;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.integer.IntegerSteps;
import org.polyring.schemes.internal.Bits;

/** BGV's product. With the error e of a phase, t·e is the textbook's scale·m + t·noise. */
final class BgvSteps extends IntegerSteps<BgvCiphertext> {
  private final BgvParameters parameters;
  private final Modulus t;

  BgvSteps(BgvParameters parameters, EvaluationKeys keys) {
    super(parameters, keys);
    this.parameters = parameters;
    this.t = Modulus.of(parameters.plaintextModulus());
  }

  @Override
  public BgvCiphertext newCiphertext() {
    return parameters.newCiphertext();
  }

  @Override
  protected void tensor(List<NttPoly> a, List<NttPoly> b, List<NttPoly> out) {
    super.tensor(a, b, out);
    out.forEach(c -> c.multiply(t.value(), c));
  }

  @Override
  protected NoiseEstimate productNoise(BgvCiphertext a, BgvCiphertext b) {
    NoiseEstimate x = a.noise(), y = b.noise();
    double deviation = Math.min(x.deviationBits() + y.peakBits(), y.deviationBits() + x.peakBits());
    return new NoiseEstimate(deviation, x.peakBits() + y.peakBits())
        .shift(Bits.of((double) t.value()));
  }

  @Override
  protected double dividedScale(double scale, int level) {
    return (double) t.multiply((long) scale, t.inverse(parameters.prime(level)));
  }
}
