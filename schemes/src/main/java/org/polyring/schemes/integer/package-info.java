/**
 * What BGV and BFV share: exact arithmetic on encrypted integers modulo t.
 *
 * <p>In both, the phase of a ciphertext is Q/t times a multiple of the message, plus an error. For
 * BGV that is the textbook phase divided by t modulo Q, as Lattigo keeps it. The schemes then differ
 * only in how they multiply, and their keys and rescales are those of CKKS.
 */
package org.polyring.schemes.integer;
