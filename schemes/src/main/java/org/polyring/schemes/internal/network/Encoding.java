package org.polyring.schemes.internal.network;

import org.polyring.Ring;

/**
 * What a network knows of the parameters. Deviations are fractions of the torus.
 *
 * @param ring that of test polynomials
 * @param dimension the length of a ciphertext's mask
 * @param messageModulus p
 * @param step the distance between neighbouring messages, q/2p
 * @param bootstrapped the deviation of a lookup's result
 * @param room the largest deviation that a lookup can read
 */
public record Encoding(
    Ring ring, int dimension, int messageModulus, long step, double bootstrapped, double room) {}
