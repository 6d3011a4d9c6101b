package org.polyring.ir.internal.client;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.Value;

/** Follows a function's encrypted arguments, to see if one may come back as it went in. */
public final class Passage {
  /** The ops that always give a new ciphertext. Any other may give back its operand. */
  private static final Pattern ARITHMETIC =
      Pattern.compile("(bgv\\.|ckks\\.|lwe\\.r)(add|sub|mul|negate)(_plain)?");

  /** The values that may be, or may hold, an argument. */
  private final Set<Value> untouched = new HashSet<>();

  private final Queue<Region> pending = new ArrayDeque<>();

  private Passage() {}

  /** Returns false only if it is certain that no result is one of the arguments. */
  public static boolean mayReturnAnArgument(Op function) {
    var passage = new Passage();
    Region body = function.region(0);
    body.arguments().stream()
        .filter(argument -> argument.type().isEncrypted())
        .forEach(passage.untouched::add);
    passage.pending.add(body);
    while (!passage.pending.isEmpty()) {
      if (passage.leaves(passage.pending.remove())) {
        return true;
      }
    }
    return false;
  }

  private boolean leaves(Region region) {
    return region.ops().stream()
        .anyMatch(op -> leaves(op) || op.regions().stream().anyMatch(this::leaves));
  }

  /** Tells whether an argument goes where it is not followed: to a terminator, a loop or memory. */
  private boolean leaves(Op op) {
    if (op.operands().stream().noneMatch(untouched::contains)
        || ARITHMETIC.matcher(op.name()).matches()) {
      return false;
    }
    if (op.is(Functions.CALL) && Functions.hasBody(Functions.callee(op))) {
      enter(Functions.callee(op).region(0), op.operands());
      return false;
    }
    untouched.addAll(op.results());
    return op.results().isEmpty() || !op.regions().isEmpty();
  }

  private void enter(Region callee, List<Value> arguments) {
    boolean changed = false;
    for (int i = 0; i < arguments.size(); i++) {
      changed |= untouched.contains(arguments.get(i))
          && untouched.add(callee.arguments().get(i));
    }
    if (changed) {
      pending.add(callee);
    }
  }
}
