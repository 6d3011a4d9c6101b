/**
 * Arithmetic modulo one q. A {@code Domain} computes on arrays of coefficients, and a {@code
 * PolynomialRing} adds the polynomial modulus, or the lack of one. Arguments are checked before
 * they get here.
 */
package org.polyring.internal.modular;
