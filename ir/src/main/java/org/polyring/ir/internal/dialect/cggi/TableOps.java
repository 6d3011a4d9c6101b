package org.polyring.ir.internal.dialect.cggi;

import static org.polyring.ir.internal.dialect.cggi.OpForms.named;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.Lane;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.NetlistSteps;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.netlist.Sum;

/** The ops that give bit x of a table, where x is a weighted sum of their operands. */
final class TableOps {
  private static final String TABLE = "lookup_table";
  private static final String TABLES = "lookup_tables";

  private TableOps() {}

  static List<OpDef> all() {
    return List.of(lut(2), lut(3), lut(4), bootstrap(), combination(), multiple(), packed());
  }

  private static OpDef lut(int inputs) {
    return named("lut" + inputs, inputs)
        .verify(op -> {
          LweTypes.ciphertexts(op, op.sameType());
          table(op);
        })
        .lower((op, b) -> lower(op, b, 0, positional(inputs), table(op)));
  }

  private static OpDef bootstrap() {
    return named("programmable_bootstrap", 1)
        .verify(op -> {
          LweTypes.ciphertexts(op, op.sameType());
          requireWithinWidth(op, table(op));
        })
        .lower((op, b) -> lower(op, b, 0, positional(1), table(op)));
  }

  private static OpDef combination() {
    return named("lut_lincomb", ANY)
        .verify(op -> {
          LweTypes.ciphertexts(op, op.sameType());
          verifyCoefficients(op);
          requireWithinWidth(op, table(op));
        })
        .lower((op, b) -> lower(op, b, 0, coefficients(op), table(op)));
  }

  private static OpDef multiple() {
    return named("multi_lut_lincomb", ANY, ANY)
        .verify(op -> {
          op.require(
              !op.results().isEmpty() && op.results().size() == tables(op).size(),
              "needs one result for each of its %s lookup_tables, and at least one",
              tables(op).size());
          OpForms.verifyCiphertexts(op);
          verifyCoefficients(op);
          tables(op).forEach(table -> requireWithinWidth(op, table));
        })
        .lowerAll((op, b) -> {
          List<BigInteger> tables = tables(op);
          return IntStream.range(0, tables.size())
              .mapToObj(i -> lower(op, b, i, coefficients(op), tables.get(i)))
              .toList();
        });
  }

  private static OpDef packed() {
    return named("packed_lut3", 3)
        .verify(op -> {
          LweTypes.ciphertexts(op, op.sameType());
          op.require(
              laneTables(op).size() == Types.size(op.resultType()),
              "needs a table for each of its %s lanes, but has %s",
              Types.size(op.resultType()),
              laneTables(op).size());
        })
        .lower((op, b) -> {
          NetlistSteps.requireBits(op, b);
          List<BigInteger> tables = laneTables(op);
          return NetlistSteps.map(
              op, b, lane -> lookUp(lane, positional(3), tables.get(lane.index())));
        });
  }

  /** The first operand is the top bit. */
  private static List<Long> positional(int inputs) {
    return IntStream.range(0, inputs).mapToObj(i -> 1L << (inputs - 1 - i)).toList();
  }

  static List<Long> coefficients(Op op) {
    List<Long> coefficients = op.longs("coefficients");
    op.require(
        coefficients.size() == op.operands().size(),
        "needs one coefficient for each of its %s inputs, but has %s",
        op.operands().size(),
        coefficients.size());
    return coefficients;
  }

  private static BigInteger table(Op op) {
    return OpForms.bits(op.attribute(TABLE, IntegerLiteral.class, "an integer"));
  }

  private static List<BigInteger> tables(Op op) {
    return op.longs(TABLES).stream()
        .map(table -> BigInteger.valueOf(table < 0 ? table & 0xFFFF_FFFFL : table))
        .toList();
  }

  private static List<BigInteger> laneTables(Op op) {
    return op.items(TABLES, IntegerLiteral.class, "an array of integers").stream()
        .map(OpForms::bits)
        .toList();
  }

  private static BigInteger valueCount(Op op) {
    return BigInteger.ONE.shiftLeft(LweTypes.space(op, op.resultType()).width());
  }

  private static void verifyCoefficients(Op op) {
    for (long coefficient : coefficients(op)) {
      op.require(
          BigInteger.valueOf(coefficient).compareTo(valueCount(op)) < 0,
          "has the coefficient %s, but its plaintexts allow only those below %s",
          coefficient,
          valueCount(op));
    }
  }

  private static void requireWithinWidth(Op op, BigInteger table) {
    op.require(
        BigInteger.valueOf(table.bitLength()).compareTo(valueCount(op)) <= 0,
        "has a table of %s bits, but its plaintexts allow only %s",
        table.bitLength(),
        valueCount(op));
  }

  private static Node lower(Op op, Lowering b, int result, List<Long> weights, BigInteger table) {
    NetlistSteps.requireBits(op, b);
    return NetlistSteps.map(op, b, result, lane -> lookUp(lane, weights, table));
  }

  private static Sum lookUp(Lane lane, List<Long> weights, BigInteger table) {
    Sum x = Sum.of(0);
    for (int i = 0; i < weights.size(); i++) {
      x = lane.bounded(x, BigInteger.valueOf(weights.get(i)), lane.get(i, Sum.class));
    }
    lane.op().require(x.smallest() >= 0, "may look up %s, but a table starts at 0", x.smallest());
    return lane.netlist().lookUp(lane.op(), x, at -> table.testBit(at) ? 1 : 0);
  }
}
