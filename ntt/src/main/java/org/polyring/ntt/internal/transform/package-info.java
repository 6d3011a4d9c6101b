/**
 * The number-theoretic transforms. {@code Twiddles} are nodes of one tree that serves cyclic and
 * negacyclic transforms. A {@code Schedule} orders the passes, depth first, and {@code Driver} is
 * the one place that calls them. Four kinds of {@code Butterflies} supply the passes: double, long,
 * lazy and exact.
 *
 * <p>Values between passes are not fully reduced, so each pass states its input and output range.
 * Random inputs do not find a range that is too tight. {@code RangeTest} therefore runs the bounds
 * over every schedule, for every degree and lane count, and holds each real pass to them at its
 * extreme inputs.
 *
 * <p>To add a pass, add a {@code Step}, place it in {@code Schedule}, and give its bound in the
 * tests' {@code Range}. The package {@code simd} has the rules for vector code.
 */
package org.polyring.ntt.internal.transform;
