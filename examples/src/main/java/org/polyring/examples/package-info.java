/**
 * Small homomorphic encryption schemes on Polyring's public API. This is teaching code, not audited
 * cryptography.
 */
@org.jspecify.annotations.NullMarked
package org.polyring.examples;
