package org.polyring.ir.internal.dialect.kernel;

import static org.polyring.ir.internal.dialect.lwe.CiphertextSteps.ciphertext;

import java.util.List;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.CiphertextSteps;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.FloatLiteral;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.scheme.CkksBackend;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.ckks.Chebyshev;

/** HEIR's kernel dialect: Chebyshev series, and matrices given by their diagonals. */
public final class KernelOps {
  private KernelOps() {}

  public static Dialect dialect() {
    return new Dialect("kernel")
        .type(PreparedType.NAME, PreparedType::read)
        .ops(TransformOps.all())
        .ops(List.of(new OpDef("kernel.eval_chebyshev", 1, 1)
            .syntax(OpParser.conversion("->"))
            .verify(KernelOps::verifySeries)
            .lower((op, b) -> lowerSeries(op, b, -1, 1))));
  }

  public static void verifySeries(Op op) {
    op.requireSameShape();
    coefficients(op);
  }

  private static double[] coefficients(Op op) {
    return op.items("coefficients", Object.class, "an array of numbers").stream()
        .mapToDouble(item -> {
          if (item instanceof IntegerLiteral whole) {
            return whole.signed().doubleValue();
          }
          op.require(
              item instanceof FloatLiteral, "needs 'coefficients' to be an array of numbers");
          return ((FloatLiteral) item).value();
        })
        .toArray();
  }

  /** Lowers the sum of an op's {@code coefficients} times the Chebyshev polynomials of an interval. */
  public static Node lowerSeries(Op op, Lowering b, double lower, double upper) {
    CiphertextType from = LweTypes.ciphertexts(op, op.type(0));
    CiphertextType to = LweTypes.ciphertexts(op, op.resultType());
    KeyPlan plan = CiphertextSteps.plan(op, b);
    op.require(plan.backend() instanceof CkksBackend, "runs only on CKKS ciphertexts");
    Chebyshev series = Chebyshev.of(lower, upper, coefficients(op));
    op.require(
        series.depth() <= from.level(),
        "needs %s levels for its degree and interval, but its operand has %s",
        series.depth(),
        from.level());
    if (series.degree() > 1) {
      plan.need(KeyRequest.multiplication(), from.level());
    }
    return CiphertextSteps.map(op, b, (on, call, out) -> ((CkksBackend) on)
        .evaluate(series, ciphertext(call, 0), to.level(), to.plain().encoding().scale(), out));
  }
}
