package org.polyring.ir.internal.dialect.ckks;

import static org.polyring.ir.internal.dialect.lwe.CiphertextSteps.ciphertext;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.ArithmeticOps;
import org.polyring.ir.internal.dialect.lwe.CiphertextSteps;
import org.polyring.ir.internal.dialect.lwe.KeyedOps;
import org.polyring.ir.internal.dialect.lwe.LevelOps;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.dialect.lwe.SchemeParameters;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.scheme.CkksBackend;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.ir.internal.syntax.OpParser;

/** HEIR's ckks dialect. */
public final class CkksDialect {
  public static final String BOOTSTRAP = "ckks.bootstrap";

  private CkksDialect() {}

  public static Dialect dialect() {
    return new Dialect("ckks")
        .closed()
        .attribute("#ckks.scheme_param", (p, offset) -> SchemeParameters.read(p, true))
        .ops(ArithmeticOps.named("ckks."))
        .ops(List.of(
            KeyedOps.relinearize("ckks.relinearize", ANY, CkksDialect::verifyKey),
            KeyedOps.rotate("ckks.rotate"),
            LevelOps.rescale("ckks.rescale"),
            LevelOps.reduce("ckks.level_reduce", true),
            bootstrap()));
  }

  /** An explicit key has one ciphertext for each digit, over the operand's limbs and then P. */
  private static void verifyKey(Op op) {
    op.require(op.operands().size() <= 2, "takes a ciphertext and at most one key");
    if (op.operands().size() == 1) {
      return;
    }
    RankedTensorType key = op.tensor(op.type(1));
    List<BigInteger> keyModuli = LweTypes.ciphertexts(op, key).moduli();
    Op module = SchemeParameters.owner(op);
    if (module == null) {
      return;
    }
    List<Long> special = SchemeParameters.of(module).p();
    op.require(!special.isEmpty(), "has a key, so the module needs primes in P");
    var moduli = new ArrayList<>(LweTypes.ciphertexts(op, op.type(0)).moduli());
    int digits = moduli.size() / special.size() + moduli.size() % special.size();
    special.forEach(prime -> moduli.add(BigInteger.valueOf(prime)));
    op.requireType("the key's shape", key.shape(), List.of(digits));
    op.requireType("the key's moduli", keyModuli, moduli);
  }

  private static OpDef bootstrap() {
    return new OpDef(BOOTSTRAP, 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          LweTypes.ciphertexts(op, op.type(0));
          long level = LweTypes.ciphertexts(op, op.resultType()).current();
          op.requireSameShape();
          op.require(
              !op.has("targetLevel") || op.integer("targetLevel").equals(BigInteger.valueOf(level)),
              "needs targetLevel to be its result's level, %s",
              level);
        })
        .lower((op, b) -> {
          KeyPlan plan = CiphertextSteps.plan(op, b);
          op.require(plan.backend() instanceof CkksBackend, "runs only on CKKS ciphertexts");
          plan.needBootstrapping();
          CiphertextType type = LweTypes.ciphertexts(op, op.resultType());
          return CiphertextSteps.map(op, b, (on, call, out) -> ((CkksBackend) on)
              .bootstrap(
                  ciphertext(call, 0), type.level(), type.plain().encoding().scale(), out));
        });
  }
}
