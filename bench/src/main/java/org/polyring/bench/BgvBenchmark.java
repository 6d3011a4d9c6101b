package org.polyring.bench;

import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;

/** The operations of BGV. */
public class BgvBenchmark extends IntegerBenchmark<BgvCiphertext> {
  @Override
  Bgv newScheme() {
    return Bgv.of(BgvParameters.builder()
        .degree(degree)
        .depth(depth)
        .plaintextModulus(PLAINTEXT_MODULUS)
        .build());
  }
}
