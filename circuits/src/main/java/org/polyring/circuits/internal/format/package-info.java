/** The bytes of a planned circuit, and of its lists of ciphertexts. */
package org.polyring.circuits.internal.format;
