/**
 * The complex FFT in doubles, which serves CKKS encoding and approximate external products.
 *
 * <p>Each {@code Pass} is one flat loop, in constant geometry. Scalar and vector loops round alike,
 * and neither fuses a multiply-add.
 */
package org.polyring.ntt.internal.fft;
