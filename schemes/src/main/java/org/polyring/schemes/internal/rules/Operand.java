package org.polyring.schemes.internal.rules;

import org.polyring.schemes.NoiseEstimate;

/**
 * What the rules know of a plaintext, once it is encoded. None of it is finer than a coarse size.
 *
 * @param noise the error of the encoding, and its peak
 */
public record Operand(double scale, NoiseEstimate noise, Contents contents) {}
