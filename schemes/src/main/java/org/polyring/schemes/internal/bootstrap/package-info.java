/**
 * CKKS bootstrapping: its budget of primes, and its four stages as circuits.
 *
 * <p>The primes are chosen in this order:
 *
 * <ol>
 *   <li>The {@code Target} is an error 1.5 bits above that of one rescale.
 *   <li>The period is the smallest at which the arcsine's missing terms stay below that error, when a
 *       coefficient is as large as the range. It is about 340 times the range. Without the arcsine it would
 *       be 2^14, and every later scale six bits larger.
 *   <li>The {@code Overflow} is a sum of 32 uniform terms. Its bound holds for all coefficients, except with
 *       a probability of 2^-128, or a lower one if the user asks.
 *   <li>Each value gets a least scale, from the noise of a rescale and how much the rest of the circuit
 *       amplifies it. At full size these are 54 to 63 bits.
 *   <li>No prime exceeds 50 bits, as larger ones run on slower kernels. So a product either drops one prime
 *       and lets its scale grow, or drops two and returns to the least. {@code ReductionBudget} tries every
 *       pattern, and takes the one with the fewest primes.
 *   <li>The special primes take the room that is left, and exceed a digit by three bits. A greater depth
 *       therefore means more digits and larger keys, and at last degree 2^17.
 * </ol>
 *
 * <p>Each key holds only the primes of the highest level that uses it, and both transforms share their
 * rotations.
 */
package org.polyring.schemes.internal.bootstrap;
