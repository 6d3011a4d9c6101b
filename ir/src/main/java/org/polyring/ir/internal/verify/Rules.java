package org.polyring.ir.internal.verify;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Value;

/** What the verifier needs to know of the dialects. A broken rule throws. */
public interface Rules {
  void verify(Op op);

  /** Checks the rules that involve other symbols. */
  void verifySymbols(Op op);

  /** Returns the values that depend on an operand. */
  List<Value> dependents(Op op, int operand);

  /** Returns the role in which an operand must not be secret, or null if it may be. */
  @Nullable
  String exposure(Op op, int operand);
}
