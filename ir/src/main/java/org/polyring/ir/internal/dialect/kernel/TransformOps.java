package org.polyring.ir.internal.dialect.kernel;

import static org.polyring.ir.internal.dialect.lwe.CiphertextSteps.ciphertext;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.CiphertextSteps;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.dialect.lwe.SchemeParameters;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.ir.internal.scheme.Matrix;
import org.polyring.ir.internal.scheme.Message;

/**
 * Products with a matrix that is given by its diagonals: the sum of each diagonal times the operand,
 * rotated by that diagonal's index. One op does it all, or one prepares the matrix and another applies it.
 */
public final class TransformOps {
  private static final String WHOLE = "kernel.linear_transform";
  private static final String PREPARE = "kernel.prepare_linear_transform";
  private static final String INDICES = "diagonal_indices";
  private static final String ROWS = "source_row_indices";
  private static final String DIAGONALS = "diagonals";

  private TransformOps() {}

  static List<OpDef> all() {
    return List.of(whole(), prepare(), apply());
  }

  private static OpDef whole() {
    return new OpDef(WHOLE, ANY, 1)
        .syntax((p, op) -> {
          p.operands(op);
          p.colon(op);
          p.typesOfOperands(op);
          p.in().expect("->");
          p.result(op, p.type());
        })
        .verify(op -> {
          op.require(
              op.operands().size() <= 2, "takes a value and at most one tensor of diagonals");
          op.type(0);
          op.longs(INDICES);
          rows(op);
        })
        .lower(TransformOps::lower);
  }

  private static OpDef prepare() {
    return new OpDef(PREPARE, 1, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.typeOfOperands(op);
          p.in().expect("->");
          p.result(op, PreparedType.readInOp(p));
        })
        .verify(op -> {
          long slots = prepared(op, op.resultType()).slots();
          op.longs(INDICES);
          rows(op);
          op.require(
              width(op) <= slots,
              "has diagonals of %s values, but only %s slots",
              width(op),
              slots);
        })
        .lower((op, b) -> {
          long level = prepared(op, op.resultType()).level();
          int top = CiphertextSteps.plan(op, b).backend().parameters().freshLevel();
          op.require(level >= 0 && level <= top, "needs a level from 0 to %s", top);
          return matrix(op, b, b.operand(op, 0), (int) level);
        });
  }

  private static OpDef apply() {
    return new OpDef("kernel.apply_linear_transform", 2, 1)
        .syntax((p, op) -> {
          p.operands(op);
          p.colon(op);
          p.check(op, 0, p.type());
          p.in().expect(",");
          p.check(op, 1, PreparedType.readInOp(p));
          p.in().expect("->");
          p.result(op, p.type());
        })
        .verify(TransformOps::verifyApplication)
        .lower((op, b) -> product(op, b, b.operand(op, 1)));
  }

  private static PreparedType prepared(Op op, ValueType type) {
    return op.as(type, PreparedType.class, "a prepared linear transform");
  }

  private static void verifyApplication(Op op) {
    PreparedType matrix = prepared(op, op.type(1));
    if (Types.element(op.type(0)) instanceof CiphertextType operand) {
      op.require(
          operand.current() == matrix.level(),
          "has an operand at level %s, but a matrix for level %s",
          operand.current(),
          matrix.level());
    } else if (op.type(0) instanceof RankedTensorType operand) {
      op.require(
          operand.size() >= matrix.slots(),
          "has an operand of %s slots, but a matrix for %s",
          operand.size(),
          matrix.slots());
    }
  }

  /** The diagonals are the last operand, or in the older spelling an attribute. */
  private static RankedTensorType diagonals(Op op) {
    RankedTensorType type = op.is(PREPARE) || op.operands().size() > 1
        ? op.tensor(op.type(op.operands().size() - 1))
        : op.attribute(DIAGONALS, Dense.class, "dense elements").type();
    op.require(
        type.shape().size() == 2 && (Types.isInteger(type) || Types.kind(type) instanceof Real),
        "needs its diagonals as the rows of a tensor of numbers, but found %s",
        type);
    return type;
  }

  private static int width(Op op) {
    return diagonals(op).shape().get(1);
  }

  /**
   * Returns after how many slots an op's diagonals repeat, or 0 if it has none. HEIR fills short ones up
   * with zeros, to the slots that the program was compiled for.
   */
  public static long period(Op op) {
    if (op.is(PREPARE)) {
      return prepared(op, op.resultType()).slots();
    }
    if (op.is(WHOLE)) {
      return Math.max(width(op), SchemeParameters.requestedSlots(op));
    }
    return op.is("orion.linear_transform") && Types.shape(op.type(1)).size() == 2 ? width(op) : 0;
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

  /** Lowers an op that has both the ciphertext and the diagonals. */
  public static Node lower(Op op, Lowering b) {
    Node values = op.operands().size() > 1
        ? b.operand(op, 1)
        : b.step(DIAGONALS, diagonals(op))
            .detail(op.attributes())
            .emit(call -> op.attribute(DIAGONALS, Dense.class, "dense elements").cells());
    return product(
        op, b, matrix(op, b, values, LweTypes.ciphertexts(op, op.type(0)).level()));
  }

  /** Asks for the keys of a product at a level, and returns the step that makes its matrix. */
  private static Node matrix(Op op, Lowering b, Node values, int level) {
    KeyPlan plan = CiphertextSteps.plan(op, b);
    Backend<?, ?> backend = plan.backend();
    List<Long> rows = rows(op);
    int width = width(op);
    op.require(
        !rows.isEmpty() && width >= 1 && width <= backend.rowLength(),
        "needs diagonals of 1 to %s values",
        backend.rowLength());
    int period = (int) Math.min(period(op), backend.rowLength());
    int[] steps = (op.has(INDICES) ? op.longs(INDICES) : rows)
        .stream().mapToInt(index -> backend.step(BigInteger.valueOf(index))).toArray();
    Function<Cells, List<Message>> read = cells -> rows.stream()
        .map(row -> backend.message(cells, row.intValue() * width, width, false).padded(period))
        .toList();
    // The keys depend on the indices alone.
    plan.need(backend.matrix(steps, read.apply(Cells.zeros(diagonals(op)))).keys(), level);
    return b.step("prepare-matrix", op.is(PREPARE) ? op.resultType() : null, List.of(values))
        .detail(List.of(op.attributes(), level, period))
        .partial()
        .emit(call -> {
          List<Message> diagonals = read.apply(call.cells(0));
          return plan.kept().matrix(op, diagonals, () -> backend.matrix(steps, diagonals));
        });
  }

  private static Node product(Op op, Lowering b, Node matrix) {
    LweTypes.ciphertexts(op, op.type(0));
    int level = LweTypes.ciphertexts(op, op.resultType()).level();
    op.requireSameShape();
    return CiphertextSteps.map(
        op,
        b,
        List.of(b.operand(op, 0)),
        inputs -> CiphertextSteps.emit(
            op,
            b,
            List.of(inputs.get(0), matrix),
            (on, call, out) -> on.transform(
                CiphertextSteps.input(call, 1, Matrix.class), ciphertext(call, 0), level, out)));
  }
}
