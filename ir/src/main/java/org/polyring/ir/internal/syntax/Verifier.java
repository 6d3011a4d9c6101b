package org.polyring.ir.internal.syntax;

import java.util.List;
import java.util.function.Consumer;

/**
 * Checks the structure of a program, and runs each op's own rules. Like MLIR's verifier, it reports
 * the first fault of each function, and looks at symbols only when all else is sound.
 */
public final class Verifier {
  private final Faults faults;

  private Verifier(Faults faults) {
    this.faults = faults;
  }

  public static void verify(Op module, Faults faults) {
    var verifier = new Verifier(faults);
    verifier.visit(module, Verifier::checkLocally);
    if (faults.isEmpty()) {
      verifier.visit(module, op -> op.def().symbolVerifier.accept(op));
    }
  }

  private boolean visit(Op op, Consumer<Op> rules) {
    try {
      rules.accept(op);
    } catch (IllegalArgumentException e) {
      faults.add(op.offset(), String.valueOf(e.getMessage()), List.of());
      return false;
    }
    for (Region region : op.regions) {
      for (Op inner : region.ops()) {
        if (!visit(inner, rules) && !op.is(OpDef.MODULE)) {
          return false;
        }
      }
    }
    return true;
  }

  private static void checkLocally(Op op) {
    OpDef def = op.def();
    requireCount(op, "operands", op.operands.size(), def.operandCount);
    requireCount(op, "results", op.results.size(), def.resultCount);
    requireCount(op, "regions", op.regions.size(), def.regionCount);
    if (!def.parents.isEmpty()) {
      op.require(
          def.parents.contains(op.parent().def().name()),
          "belongs directly in %s",
          String.join(" or ", def.parents));
      op.require(isLast(op), "must be the last op of its region");
    }
    for (Region region : op.regions) {
      op.require(
          def.terminator == null || region.isEmpty() || !region.ops().isEmpty(),
          "needs its region to end with '%s'",
          String.valueOf(def.terminator));
    }
    def.verifier.accept(op);
    if (def.parents.isEmpty() && op.hasParent()) {
      String terminator = op.parent().def().terminator;
      op.require(
          terminator == null || !isLast(op),
          "is the last op of its region, which must end with '%s'",
          String.valueOf(terminator));
    }
  }

  private static boolean isLast(Op op) {
    for (Region region : op.parent().regions) {
      if (!region.ops().isEmpty() && region.last().equals(op)) {
        return true;
      }
    }
    return false;
  }

  private static void requireCount(Op op, String what, int found, int due) {
    op.require(due == OpDef.ANY || found == due, "needs %s %s, but has %s", due, what, found);
  }
}
