package org.polyring.schemes.internal.lookup;

/**
 * One bootstrap to do. Words are residues in [0, q), as unsigned bits. Nobody changes the arrays,
 * and the lookups of a batch often share them.
 *
 * @param ciphertext a mask of {@link LookupKey#dimension} words, and then the body
 * @param testPolynomial its N coefficients, lowest first
 */
@SuppressWarnings("ArrayRecordComponent") // Views of the caller's words.
public record Lookup(long[] ciphertext, long[] testPolynomial) {}
