package org.polyring.ir.internal.verify;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.List;
import java.util.function.Consumer;
import org.polyring.ir.internal.model.Faults;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.Region;

/**
 * Checks the structure of a program, and runs each op's own rules. Like MLIR's verifier, it reports
 * the first fault of each function, and looks at symbols only when all else is sound.
 */
public final class Verifier {
  private final Rules rules;
  private final Faults faults;

  private Verifier(Rules rules, Faults faults) {
    this.rules = rules;
    this.faults = faults;
  }

  public static void verify(Op module, Rules rules, Faults faults) {
    var verifier = new Verifier(rules, faults);
    verifier.visit(module, verifier::checkLocally);
    if (faults.isEmpty()) {
      verifier.visit(module, rules::verifySymbols);
    }
  }

  private boolean visit(Op op, Consumer<Op> check) {
    try {
      check.accept(op);
    } catch (IllegalArgumentException e) {
      faults.add(op.offset(), String.valueOf(e.getMessage()), List.of());
      return false;
    }
    for (Region region : op.regions()) {
      for (Op inner : region.ops()) {
        if (!visit(inner, check) && !op.is(OpKind.MODULE)) {
          return false;
        }
      }
    }
    return true;
  }

  private void checkLocally(Op op) {
    OpKind kind = op.kind();
    requireCount(op, "operands", op.operands().size(), kind.operandCount());
    requireCount(op, "results", op.results().size(), kind.resultCount());
    requireCount(op, "regions", op.regions().size(), kind.regionCount());
    if (!kind.parents().isEmpty()) {
      op.require(
          kind.parents().contains(op.parent().name()),
          "belongs directly in %s",
          String.join(" or ", kind.parents()));
      op.require(isLast(op), "must be the last op of its region");
    }
    for (Region region : op.regions()) {
      op.require(
          kind.terminator() == null || region.isEmpty() || !region.ops().isEmpty(),
          "needs its region to end with '%s'",
          String.valueOf(kind.terminator()));
    }
    rules.verify(op);
    if (kind.parents().isEmpty() && op.hasParent()) {
      String terminator = op.parent().kind().terminator();
      op.require(
          terminator == null || !isLast(op),
          "is the last op of its region, which must end with '%s'",
          String.valueOf(terminator));
    }
  }

  private static boolean isLast(Op op) {
    for (Region region : op.parent().regions()) {
      if (!region.ops().isEmpty() && region.last().equals(op)) {
        return true;
      }
    }
    return false;
  }

  private static void requireCount(Op op, String what, int found, int due) {
    op.require(due == ANY || found == due, "needs %s %s, but has %s", due, what, found);
  }
}
