package org.polyring.ir.internal.lower;

import java.util.List;
import org.polyring.ir.internal.model.Op;

/** What lowering needs to know of the dialects. */
public interface Meaning {
  /** Emits the steps of an op, and returns its results. */
  List<Node> lower(Op op, Lowering lowering);
}
