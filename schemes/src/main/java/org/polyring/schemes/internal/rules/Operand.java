package org.polyring.schemes.internal.rules;

import org.polyring.schemes.NoiseEstimate;

/**
 * What the rules know of a plaintext or a number in the clear, once it is encoded.
 *
 * @param noise the error of the encoding, and its peak
 */
public record Operand(double scale, NoiseEstimate noise) {}
