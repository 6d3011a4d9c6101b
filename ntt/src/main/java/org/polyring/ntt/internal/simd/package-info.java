/**
 * The vector width, moves between lanes, and modular arithmetic in lanes.
 *
 * <h2>Rules for a vector kernel</h2>
 *
 * <p>A vector that reaches the heap gives right answers many times slower. These rules keep vectors
 * in registers. {@code KernelsTest} catches a breach of each, and {@code -XX:+PrintInlining} names
 * it.
 *
 * <ul>
 *   <li>Cast a vector to its class before calling a method on it, unless arithmetic or a helper
 *       gave it. Take constants from {@code Lanes.DOUBLE} and {@code Lanes.LONG}. Otherwise C2
 *       reports a "virtual call", once other code has used other widths.
 *   <li>Cast a helper's arguments too. Otherwise: "already compiled into a big method".
 *   <li>Call helpers only within a method's first 50 or so vector operations. In long lanes, keep
 *       the whole method within that count. Otherwise: "NodeCountInliningCutoff".
 *   <li>Get no vector from a helper outside the inner loop, or from a helper's helper. Such a call
 *       looks rare to C2, above all on a busy machine.
 * </ul>
 *
 * <p>Besides:
 *
 * <ul>
 *   <li>The drills of a {@code KernelSet} must take every branch of every new loop.
 *   <li>End a short loop that walks the twiddles on the twiddle's index. C2 then drops every range
 *       check.
 *   <li>Use no mask when {@code Lanes.NARROW}, and no shuffle below eight lanes.
 *   <li>Use nothing that JDK 17's Vector API lacks or that later ones renamed, such as the unsigned
 *       comparisons.
 * </ul>
 *
 * <p>To check results at a width that the processor lacks, run with
 * {@code -Dpolyring.internal.lanes=8}. That is slow.
 */
package org.polyring.ntt.internal.simd;
