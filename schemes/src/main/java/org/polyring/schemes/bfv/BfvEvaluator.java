package org.polyring.schemes.bfv;

import org.polyring.schemes.integer.IntegerEvaluator;

/** Computes on BFV ciphertexts. A product drops the primes that hold nothing but noise. */
public interface BfvEvaluator extends IntegerEvaluator<BfvCiphertext> {}
