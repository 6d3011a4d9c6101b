package org.polyring.bench;

import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvCiphertext;
import org.polyring.schemes.bfv.BfvParameters;

/** The operations of BFV. */
public class BfvBenchmark extends IntegerBenchmark<BfvCiphertext> {
  @Override
  Bfv newScheme() {
    return Bfv.of(BfvParameters.builder()
        .degree(degree)
        .depth(depth)
        .plaintextModulus(PLAINTEXT_MODULUS)
        .build());
  }
}
