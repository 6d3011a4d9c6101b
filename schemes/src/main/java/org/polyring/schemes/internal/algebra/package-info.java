/**
 * The one algebra of ciphertexts. Each step asks the rules for the shape of its result, and then the
 * engine for its body.
 */
package org.polyring.schemes.internal.algebra;
