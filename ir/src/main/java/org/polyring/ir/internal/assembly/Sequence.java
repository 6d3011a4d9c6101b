package org.polyring.ir.internal.assembly;

import java.util.List;

/**
 * The instructions of a prologue, a body or a region, in the order in which they run.
 *
 * @param depth 0 for a prologue, 1 for a body, and one more for each region within that
 */
public record Sequence(
    int depth,
    List<Instruction> parameters,
    List<Instruction> instructions,
    List<Instruction> results) {}
