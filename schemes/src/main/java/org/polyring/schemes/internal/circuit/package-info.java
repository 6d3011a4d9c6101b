/** Matrix products and polynomials on the bare parts of ciphertexts, and the plans for them. */
package org.polyring.schemes.internal.circuit;
