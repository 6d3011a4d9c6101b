package org.polyring.ir.internal.client;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.model.Visibility;

/**
 * Recognizes what a user writes for heir-opt to compile. There {@code secret.secret} asks for
 * encryption, while in a program on rings it only marks what must not leak. Such a source computes on
 * plain numbers alone, and has none of Polyring's own ops and marks.
 */
public final class HeirSource {
  private final Set<Op> seen = new HashSet<>();
  private final Queue<Op> pending = new ArrayDeque<>();
  private @Nullable Op marked;
  private boolean onlyNumbers = true;

  private HeirSource(Op entry) {
    reach(entry);
    while (!pending.isEmpty()) {
      visitFunction(pending.remove());
    }
  }

  /** Returns the entry or the callee that asks for encryption in vain, or null if none does. */
  public static @Nullable Op find(Op entry) {
    var source = new HeirSource(entry);
    return source.onlyNumbers ? source.marked : null;
  }

  private void reach(Op function) {
    if (seen.add(function)) {
      pending.add(function);
    }
  }

  private void visitFunction(Op function) {
    Signature written = Functions.writtenSignature(function);
    onlyNumbers &= Stream.concat(written.parameters().stream(), written.results().stream())
        .allMatch(declared -> declared.visibility() == Visibility.UNSET);
    for (int i = 0; i < written.parameters().size() && marked == null; i++) {
      if (Functions.hasBody(function) && Functions.isMarkedSecret(function, "arg_attrs", i)) {
        marked = function;
      }
    }
    visit(function);
  }

  private void visit(Op op) {
    onlyNumbers = onlyNumbers && !op.name().startsWith("polyring.") && arePlain(op.resultTypes());
    if (op.is(Functions.CALL)) {
      reach(Functions.callee(op));
    }
    for (Region region : op.regions()) {
      onlyNumbers = onlyNumbers && arePlain(region.argumentTypes());
      region.ops().forEach(this::visit);
    }
  }

  private static boolean arePlain(List<ValueType> types) {
    return types.stream().allMatch(HeirSource::isPlain);
  }

  private static boolean isPlain(ValueType type) {
    return !type.isEncrypted()
        && !(Types.element(type) instanceof PolynomialType)
        && Types.limbs(Types.kind(type)).isEmpty()
        && arePlain(type.parts());
  }
}
