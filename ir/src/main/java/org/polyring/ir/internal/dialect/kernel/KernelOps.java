package org.polyring.ir.internal.dialect.kernel;

import static org.polyring.ir.internal.dialect.lwe.CiphertextSteps.ciphertext;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.polyring.CoefficientType.Real;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.CiphertextSteps;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Attributes.FloatLiteral;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.CkksBackend;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.ir.internal.scheme.Matrix;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.ckks.Chebyshev;

/** HEIR's kernel dialect: Chebyshev series, and matrices given by their diagonals. */
public final class KernelOps {
  private static final String INDICES = "diagonal_indices";
  private static final String ROWS = "source_row_indices";
  private static final String DIAGONALS = "diagonals";

  private KernelOps() {}

  public static Dialect dialect() {
    return new Dialect("kernel")
        .ops(List.of(
            new OpDef("kernel.eval_chebyshev", 1, 1)
                .syntax(OpParser.conversion("->"))
                .verify(KernelOps::verifySeries)
                .lower((op, b) -> lowerSeries(op, b, -1, 1)),
            new OpDef("kernel.linear_transform", ANY, 1)
                .syntax((p, op) -> {
                  p.operands(op);
                  p.colon(op);
                  p.typesOfOperands(op);
                  p.in().expect("->");
                  p.result(op, p.type());
                })
                .verify(op -> {
                  op.require(
                      op.operands().size() <= 2,
                      "takes a value and at most one tensor of diagonals");
                  op.type(0);
                  op.longs(INDICES);
                  rows(op);
                })
                .lower(KernelOps::lowerTransform)));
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

  /** The diagonals are an operand, or in the older spelling an attribute. */
  private static RankedTensorType diagonals(Op op) {
    RankedTensorType type = op.operands().size() > 1
        ? op.tensor(op.type(1))
        : op.attribute(DIAGONALS, Dense.class, "dense elements").type();
    op.require(
        type.shape().size() == 2 && (Types.isInteger(type) || Types.kind(type) instanceof Real),
        "needs its diagonals as the rows of a tensor of numbers, but found %s",
        type);
    return type;
  }

  /** Returns the row of the tensor that holds each diagonal. */
  private static List<Long> rows(Op op) {
    int count = diagonals(op).shape().get(0);
    List<Long> rows =
        op.has(ROWS) ? op.longs(ROWS) : LongStream.range(0, count).boxed().toList();
    op.require(
        !op.has(INDICES) || op.longs(INDICES).size() == rows.size(),
        "needs one index for each of its %s diagonals",
        rows.size());
    op.require(
        rows.stream().allMatch(row -> row >= 0 && row < count),
        "names a row that its diagonals lack");
    return rows;
  }

  /** Lowers the sum of each diagonal times the operand rotated by that diagonal's index. */
  public static Node lowerTransform(Op op, Lowering b) {
    int level = LweTypes.ciphertexts(op, op.type(0)).level();
    CiphertextType to = LweTypes.ciphertexts(op, op.resultType());
    op.requireSameShape();
    KeyPlan plan = CiphertextSteps.plan(op, b);
    Backend<?, ?> backend = plan.backend();
    List<Long> rows = rows(op);
    int length = diagonals(op).shape().get(1);
    op.require(
        !rows.isEmpty() && length >= 1 && length <= backend.rowLength(),
        "needs diagonals of 1 to %s values",
        backend.rowLength());
    int[] steps = (op.has(INDICES) ? op.longs(INDICES) : rows)
        .stream().mapToInt(index -> backend.step(BigInteger.valueOf(index))).toArray();
    Function<Cells, Matrix> prepare = cells -> backend.matrix(
        steps,
        rows.stream()
            .map(row -> backend.message(cells, row.intValue() * length, length, false))
            .toList());
    // The keys depend on the indices alone.
    plan.need(prepare.apply(Cells.zeros(diagonals(op))).keys(), level);
    Node values = op.operands().size() > 1
        ? b.operand(op, 1)
        : b.step(DIAGONALS, diagonals(op))
            .detail(op.attributes())
            .emit(call -> op.attribute(DIAGONALS, Dense.class, "dense elements").cells());
    Node matrix = b.step("prepare-matrix", null, List.of(values))
        .detail(op.attributes())
        .partial()
        .emit(call -> prepare.apply(call.cells(0)));
    return CiphertextSteps.map(
        op,
        b,
        List.of(b.operand(op, 0)),
        inputs -> CiphertextSteps.emit(
            op,
            b,
            List.of(inputs.get(0), matrix),
            (on, call, out) -> on.transform(
                CiphertextSteps.input(call, 1, Matrix.class),
                ciphertext(call, 0),
                to.level(),
                out)));
  }
}
