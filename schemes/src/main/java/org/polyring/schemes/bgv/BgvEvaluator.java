package org.polyring.schemes.bgv;

import org.polyring.schemes.integer.IntegerEvaluator;

/** Computes on BGV ciphertexts. A product of two takes a level, as long as there is one. */
public interface BgvEvaluator extends IntegerEvaluator<BgvCiphertext> {}
