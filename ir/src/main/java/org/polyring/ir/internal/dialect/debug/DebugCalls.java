package org.polyring.ir.internal.dialect.debug;

import java.util.List;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.ir.internal.value.Memory;
import org.polyring.schemes.Ciphertext;

/**
 * Calls of the functions without a body that HEIR adds for a debugger to fill in. They compute
 * nothing, and show no value. A profile lists the noise or the precision of their ciphertexts.
 */
public final class DebugCalls {
  private DebugCalls() {}

  public static boolean isDebugPort(Op callee) {
    return !Functions.hasBody(callee)
        && Functions.name(callee).startsWith("__heir_debug")
        && Functions.signature(callee).results().isEmpty();
  }

  public static void lower(Op op, Lowering b) {
    List<Node> shown =
        b.operands(op).stream().filter(operand -> operand.type().isEncrypted()).toList();
    if (b.context(KeyPlan.class) == null || shown.isEmpty()) {
      return;
    }
    b.step("debug", null, shown).effect().emit(call -> {
      for (int i = 0; i < call.count(); i++) {
        report(op, call.value(i), call.context(Session.class));
      }
      return Kernel.NOTHING;
    });
  }

  private static void report(Op op, Object value, Session session) {
    if (value instanceof Memory memory) {
      report(op, memory.read(), session);
    } else if (value instanceof Cells cells) {
      for (int i = 0; i < cells.size(); i++) {
        report(op, cells.get(i), session);
      }
    } else if (!value.equals(Cells.UNDEFINED)) {
      Ciphertext ciphertext = Session.defined(value, Ciphertext.class);
      session.run(op, on -> ciphertext);
    }
  }
}
