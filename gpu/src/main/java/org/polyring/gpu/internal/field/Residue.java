package org.polyring.gpu.internal.field;

import org.polyring.gpu.internal.shader.U64;

/**
 * A residue in a shader, which need not be reduced.
 *
 * @param bits an integer or a double, as its {@link Field} has it. Zero has no bits set in either.
 * @param bound its size is below this multiple of q, whatever the input
 */
public record Residue(U64 bits, double bound) {}
