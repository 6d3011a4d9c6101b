/**
 * The kernels on polynomials, each with the tables that the host makes for it.
 *
 * <p>A transform takes one pass over memory up to N = 2048, and two above. A thread does four
 * stages on 16 entries in registers, and then exchanges them through workgroup memory: once a pass
 * at N = 65536. Evaluations stay in the order that the last stage leaves.
 *
 * <p>In a key switch, basis extension goes through mixed-radix digits, as {@code core}'s does, so
 * it is exact. It joins the first pass of the forward transform, and the key product or the
 * division joins the second. A CKKS tensor product is computed where it is read. All digits share a
 * dispatch, and so do both parts of the result.
 *
 * <p>A new kernel implements {@code Kernel}, and its caller gives a {@code Dispatch} the arguments
 * in the order in which the kernel declares them. Add it to {@code KernelsTest}, which runs
 * {@code spirv-val}. The schemes' tests compute on {@code EngineUnderTest}, which CI also makes a
 * device.
 */
package org.polyring.gpu.internal.kernel;
