/** The kernels on polynomials, each with the tables that the host makes for it. */
package org.polyring.gpu.internal.kernel;
