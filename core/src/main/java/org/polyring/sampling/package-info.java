/** Random polynomials and vectors, and the measurement of noise. */
package org.polyring.sampling;
