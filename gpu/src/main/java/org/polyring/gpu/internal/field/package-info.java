/**
 * Arithmetic modulo one prime in a shader, in integers or in doubles, and the constants that it
 * needs.
 *
 * <p>A prime below 2^50 is worked in doubles, or in integers that seldom reduce. Opening a device
 * checks both against the processor, times those that pass, and keeps the faster. Wider primes use
 * integers.
 */
package org.polyring.gpu.internal.field;
