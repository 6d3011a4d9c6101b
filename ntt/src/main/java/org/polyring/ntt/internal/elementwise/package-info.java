/**
 * Array operations and sums of rows, in scalar, double and long loops.
 *
 * <p>To add an array operation, add an {@code Op}, and its loop to {@code ScalarLoops},
 * {@code DoubleLoops} and {@code LongLoops}. The compiler points at each {@code switch}. A loop
 * over several rows goes in {@code DoubleSums} or {@code RealSums}. The package {@code simd} has the rules for vector
 * code.
 */
package org.polyring.ntt.internal.elementwise;
