/** What is built from the steps of the algebra: alignment, sums of slots, matrices and polynomials. */
package org.polyring.schemes.internal.circuit;
