/** Vectors and matrices in the clear, and their encodings as polynomials. */
package org.polyring.schemes.internal.plain;
