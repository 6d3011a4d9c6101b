/** A planned circuit: instructions on single ciphertexts, and how they run. */
package org.polyring.circuits.internal.program;
