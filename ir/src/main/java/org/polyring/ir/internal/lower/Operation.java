package org.polyring.ir.internal.lower;

import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.run.Step;
import org.polyring.ir.internal.value.EngineSpace;

/**
 * What a step does, whatever its inputs are. A dialect describes it through an {@link Emitter}.
 *
 * @param type null unless the step has exactly one result
 * @param space null unless that result is a polynomial of the engine
 * @param fresh makes what the kernel writes into, if that is no polynomial
 */
record Operation(
    Step.Work work,
    @Nullable ValueType type,
    @Nullable EngineSpace space,
    Set<Trait> traits,
    FormRule rule,
    @Nullable Fusion fusion,
    @Nullable Supplier<Object> fresh) {

  /** Each is explained at the method of {@link Emitter} that gives it. */
  enum Trait {
    BUFFERED,
    RETAINING,
    TAKING_OVER,
    BRANCHING,
    PARTIAL,
    EFFECT,
    IN_CONTEXT
  }

  /** In which form a step takes and gives polynomials whose ring has an NTT. */
  enum FormRule {
    /** Each in the form that its type names. */
    AS_TYPED,
    /** All in one form, whichever it is. */
    LINEAR,
    /** All in NTT form. */
    PRODUCT
  }

  /** The kernel that a sum takes over when one of its terms is a product used nowhere else. */
  record Fusion(String product, Kernel multiplyAdd) {}

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Tells whether the result is a polynomial that may be held as coefficients or as NTT values. */
  boolean hasTwoForms() {
    return space != null && space.ring().hasNtt();
  }

  /** Returns the rule that holds in this step's ring. */
  FormRule effectiveRule() {
    return hasTwoForms() ? rule : FormRule.AS_TYPED;
  }
}
