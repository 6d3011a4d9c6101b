/** The complex FFT in doubles, which serves CKKS encoding and approximate external products. */
package org.polyring.ntt.internal.fft;
