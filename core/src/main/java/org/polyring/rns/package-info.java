/**
 * Plans that move polynomials between rings: basis extension, rescaling, scale-and-round and key
 * switching.
 *
 * <p>A plan computes its constants once, is immutable, and may be shared between threads. Each
 * operation has a form that returns a new value and a form that writes into {@code out}, which may
 * be or share limbs with an operand. While every limb is below 2^63, a warm, single-threaded call
 * of the second form allocates nothing, and no operation branches on a coefficient. Limbs below
 * 2^50 are the fastest. Limbs run in parallel when a ring of the plan has an executor.
 *
 * <p>"Centred" means in (-Q/2, Q/2], and round(x) is floor(x + 1/2).
 *
 * <p>Even with an executor, the conversion of one polynomial or digit to mixed radix takes a single
 * thread.
 */
package org.polyring.rns;
