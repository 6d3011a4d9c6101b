/** Operations on polynomials, as sequences of kernels. Only the {@code Door} is thread-safe. */
package org.polyring.gpu.internal.engine;
