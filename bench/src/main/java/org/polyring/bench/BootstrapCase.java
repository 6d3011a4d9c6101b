package org.polyring.bench;

import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;

/** The CKKS bootstrap that is measured: all slots, in [-1, 1], to 9 levels of 40 bits. */
public record BootstrapCase(Ckks ckks, SecretKey secret, CkksEvaluator on) {
  private static final int SECURE_DEGREE = 65536;

  /** Makes the keys and encodes the matrices. A degree below 65536 is insecure. */
  public static BootstrapCase of(int degree) {
    var builder = CkksParameters.builder()
        .depth(9)
        .scaleBits(40)
        .inputRange(-1, 1)
        .guardPrime(false)
        .bootstrapping();
    Ckks ckks = Ckks.of(
        (degree < SECURE_DEGREE ? builder.insecureDegree(degree) : builder.degree(degree)).build());
    SecretKey secret = ckks.newSecretKey();
    EvaluationKeys keys = secret.evaluationKeys(KeyRequest.bootstrapping());
    CkksEvaluator on = ckks.evaluator(keys);
    on.bootstrapper();
    return new BootstrapCase(ckks, secret, on);
  }

  /** Real values at the lowest level. */
  public CkksCiphertext exhausted(double[] real) {
    return exhausted(ckks.encode(real));
  }

  /** Complex values at the lowest level. */
  public CkksCiphertext exhausted(double[] real, double[] imaginary) {
    return exhausted(ckks.encode(real, imaginary));
  }

  private CkksCiphertext exhausted(Plaintext slots) {
    return ckks.encrypt(slots, 0, ckks.parameters().scale(0), secret);
  }
}
