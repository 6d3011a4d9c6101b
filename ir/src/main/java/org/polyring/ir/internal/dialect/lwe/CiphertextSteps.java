package org.polyring.ir.internal.dialect.lwe;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.PlaintextSpace;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.lower.Bundles;
import org.polyring.ir.internal.lower.Emitter;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.ir.internal.scheme.Machine;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.schemes.Ciphertext;

/** Emits the steps on ciphertexts, for every dialect that has them. */
public final class CiphertextSteps {
  /** What one step does. It may write into {@code out}, which may be one of its inputs. */
  public interface Work {
    Ciphertext run(Machine on, Call call, Ciphertext out);
  }

  private CiphertextSteps() {}

  /** Returns the scheme that an op is compiled for, and the keys that it needs so far. */
  public static KeyPlan plan(Op op, Lowering b) {
    KeyPlan plan = b.context(KeyPlan.class);
    if (plan == null) {
      throw op.refusal("needs keys, so it runs only through Program.compileEncrypted");
    }
    return plan;
  }

  /** Returns an input that is a ciphertext, a message or a key. */
  public static <T> T input(Call call, int i, Class<T> kind) {
    return Session.defined(call.value(i), kind);
  }

  public static Ciphertext ciphertext(Call call, int i) {
    return input(call, i, Ciphertext.class);
  }

  /** Emits an op's step for each element of its result. An operand that is no tensor serves all. */
  public static Node map(Op op, Lowering b, Work work) {
    return map(op, b, b.operands(op), inputs -> emit(op, b, inputs, work));
  }

  public static Node map(Op op, Lowering b, List<Node> operands, Function<List<Node>, Node> each) {
    Predicate<Node> isTensor = operand -> operand.type() instanceof RankedTensorType;
    return Bundles.map(
        b, op.resultType(), operands.stream().filter(isTensor).toList(), elements -> {
          Iterator<Node> next = elements.iterator();
          var inputs = new ArrayList<Node>();
          operands.forEach(operand -> inputs.add(isTensor.test(operand) ? next.next() : operand));
          return each.apply(inputs);
        });
  }

  /** Emits a step that gives one element of an op's result. */
  public static Node emit(Op op, Lowering b, List<Node> inputs, Work work) {
    return start(op, b, inputs).emit(kernel(op, work));
  }

  static Emitter start(Op op, Lowering b, List<Node> inputs) {
    return b.step(op.name(), Types.element(op.resultType()), inputs)
        .detail(op.attributes())
        .inContext()
        .buffered(plan(op, b).backend()::newCiphertext);
  }

  static Kernel kernel(Op op, Work work) {
    return call -> {
      Session session = call.context(Session.class);
      return session.submit(op, call, out -> work.run(session.machine(), call, out));
    };
  }

  /** Checks an op's result against the type that its operands give, and names the difference. */
  static void requireResult(Op op, CiphertextType due) {
    requireShape(op);
    requireElement(op, due);
  }

  static void requireElement(Op op, CiphertextType due) {
    CiphertextType found = LweTypes.ciphertexts(op, op.resultType());
    requirePlain(op, "its result", found.plain(), due.plain());
    op.require(
        found.space().size() == due.space().size(),
        "needs its result to have size %s, but it has size %s",
        due.space().size(),
        found.space().size());
    op.requireType("its result's ring", found.space().ring(), due.space().ring());
    op.require(
        found.equals(due), "cannot change the encryption_type, the key or the modulus_chain");
  }

  static void requirePlain(Op op, String what, PlaintextSpace found, PlaintextSpace due) {
    op.requireType("the encoding of " + what, found.encoding(), due.encoding());
    op.requireType("the plaintext ring of " + what, found.ring(), due.ring());
  }

  /** Requires the tensors among the operands to have the result's shape, and one to if it has any. */
  private static void requireShape(Op op) {
    boolean mapped = false;
    for (ValueType type : op.operandTypes()) {
      if (type instanceof RankedTensorType) {
        op.require(
            Types.sameShape(type, op.resultType()),
            "needs one shape throughout, but found %s and %s",
            type,
            op.resultType());
        mapped = true;
      }
    }
    op.require(
        mapped || !(op.resultType() instanceof RankedTensorType),
        "needs a tensor to give a tensor");
  }
}
