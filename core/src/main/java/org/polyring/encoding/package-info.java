/** Vectors of integers, reals or complex numbers as polynomials, and the rotations of their slots. */
package org.polyring.encoding;
