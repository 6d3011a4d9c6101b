/**
 * From a function's ops to a schedule of instructions.
 *
 * <p>A {@code Node} and an {@code Instruction} are immutable. A pass changes neither: it returns
 * what it found, and a later pass takes that as an argument. {@code Compilation} calls
 * {@code Lowering}, {@code Uses}, {@code Demands}, {@code Forms}, {@code Fusions} and
 * {@code Scheduler}, in that order. {@code Assembler} then calls {@code Lifetimes},
 * {@code Sharing}, {@code Slots} and {@code Buffers}. No pass changes a result.
 *
 * <ul>
 *   <li>Calls are inlined, short loops with known bounds are unrolled, and tensors of up to 64
 *       polynomials are taken apart, until 100,000 ops have been added.
 *   <li>Equal steps are merged and dead ones dropped. Constants are computed and transformed at
 *       compile time, except inside a loop or an {@code apply_coefficientwise} that remains.
 *   <li>Each polynomial is computed in one form and transformed at most once. The choice is greedy,
 *       so it may miss the fewest transforms overall. A value that passes through a remaining loop,
 *       branch or call has the form of its type.
 *   <li>The program's own {@code ntt} and {@code intt} become the substitution of x^g for x that
 *       turns the engine's root into theirs. A round trip with matching roots then costs only the
 *       transforms that its products need.
 *   <li>{@code tensor.insert} and {@code insert_slice} write in place when nothing needs the old
 *       tensor, also through loops, branches and calls. The first insert into an argument or a
 *       constant copies it.
 *   <li>A sum swallows a product that only it uses. Polynomials whose lives do not overlap share a
 *       buffer.
 *   <li>{@code apply_coefficientwise} around {@code rns.convert_basis} becomes one bulk basis
 *       extension, and so does {@code polynomial.mod_switch}. {@code mod_arith} arithmetic on
 *       word-size tensors uses the array kernels.
 * </ul>
 *
 * <p>In a ring without an NTT form, such as q = 2^32, a product transforms inside the engine, and a
 * constant factor is prepared once. Numbers of up to 64 bits live in registers, so loops, branches,
 * {@code arith} and single elements of tensors allocate nothing. Other ops on scalars are
 * interpreted on boxed values.
 */
package org.polyring.ir.internal.lower;
