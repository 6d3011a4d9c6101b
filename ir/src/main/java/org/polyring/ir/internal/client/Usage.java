package org.polyring.ir.internal.client;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.dialect.ckks.CkksDialect;
import org.polyring.ir.internal.dialect.kernel.TransformOps;
import org.polyring.ir.internal.dialect.lwe.ClientOps;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.PlaintextSpace;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.dialect.lwe.LweTypes.PlaintextType;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.ValueType;

/** The ciphertext and plaintext types that some functions and their callees use, and where first. */
public final class Usage {
  final Map<CiphertextType, Op> ciphertexts = new LinkedHashMap<>();
  final Map<PlaintextSpace, Op> spaces = new LinkedHashMap<>();
  final Map<RankedTensorType, Op> tensors = new LinkedHashMap<>();

  final Set<String> opNames = new HashSet<>();

  @Nullable
  Op bootstrap;

  /** The highest level of a bootstrap's result. */
  int bootstrapLevel;

  /** The lengths after which the plaintexts and the diagonals repeat. */
  final Set<Long> periods = new HashSet<>();

  private final Set<Op> seen = new HashSet<>();
  private final Queue<Op> pending = new ArrayDeque<>();

  public Usage(Collection<Op> functions) {
    functions.stream().filter(seen::add).forEach(pending::add);
    while (!pending.isEmpty()) {
      visit(pending.remove());
    }
  }

  public boolean isEmpty() {
    return spaces.isEmpty();
  }

  private void visit(Op op) {
    opNames.add(op.name());
    op.resultTypes().forEach(type -> note(type, op));
    if (op.is(CkksDialect.BOOTSTRAP)) {
      bootstrap = bootstrap == null ? op : bootstrap;
      bootstrapLevel =
          Math.max(bootstrapLevel, LweTypes.ciphertexts(op, op.resultType()).level());
    }
    long period = Math.max(ClientOps.period(op), TransformOps.period(op));
    if (period > 0) {
      periods.add(period);
    }
    if (op.is(Functions.CALL) && seen.add(Functions.callee(op))) {
      pending.add(Functions.callee(op));
    }
    for (Region region : op.regions()) {
      region.argumentTypes().forEach(type -> note(type, op));
      region.ops().forEach(this::visit);
    }
  }

  private void note(ValueType type, Op user) {
    if (type instanceof CiphertextType ciphertext) {
      ciphertexts.putIfAbsent(ciphertext, user);
      spaces.putIfAbsent(ciphertext.plain(), user);
    } else if (type instanceof PlaintextType plaintext) {
      spaces.putIfAbsent(plaintext.plain(), user);
    } else if (type instanceof RankedTensorType tensor && tensor.isEncrypted()) {
      tensors.putIfAbsent(tensor, user);
    }
    type.parts().forEach(part -> note(part, user));
  }
}
