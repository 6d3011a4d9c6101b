/**
 * Modular arithmetic and number-theoretic transforms on raw arrays of residues in [0, q).
 *
 * <p>Sizes are always checked. That entries are residues is the caller's duty, and is checked only
 * with {@code -ea}.
 */
package org.polyring.ntt;
