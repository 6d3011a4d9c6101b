package org.polyring.ir.internal.run;

import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.ValueType;

/**
 * Where a frame keeps a value, and what is known of it.
 *
 * @param type null for a step that has no result, or several
 * @param word whether it lies unboxed in a register
 */
public record Slot(
    int index, @Nullable ValueType type, boolean word, boolean ntt, boolean secret) {}
