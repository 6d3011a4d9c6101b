package org.polyring.ir.internal.dialect.cggi;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.Lane;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.NetlistSteps;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.netlist.Sum;
import org.polyring.ir.internal.netlist.Word;
import org.polyring.ir.internal.netlist.Words;

/** The Boolean gates, on bits or on each bit of words. */
final class GateOps {
  /** In the order of the codes that {@code packed_gates} has for them. */
  private enum Kind {
    AND,
    NAND,
    OR,
    NOR,
    XOR,
    XNOR,
    NOT;

    int apply(int a, int b) {
      return switch (this) {
        case AND -> a & b;
        case NAND -> ~(a & b);
        case OR -> a | b;
        case NOR -> ~(a | b);
        case XOR -> a ^ b;
        case XNOR -> ~(a ^ b);
        case NOT -> ~a;
      };
    }

    Word apply(Words on, Word a, Word b) {
      return switch (this) {
        case AND -> on.and(a, b);
        case NAND -> on.not(on.and(a, b));
        case OR -> on.or(a, b);
        case NOR -> on.not(on.or(a, b));
        case XOR -> on.xor(a, b);
        case XNOR -> on.not(on.xor(a, b));
        case NOT -> on.not(a);
      };
    }

    int operandCount() {
      return this == NOT ? 1 : 2;
    }
  }

  private static final List<Kind> BY_CODE = List.of(Kind.values());

  private GateOps() {}

  static List<OpDef> all() {
    var ops = new ArrayList<>(List.of(packed()));
    for (Kind kind : Kind.values()) {
      ops.add(OpForms.named(kind.name().toLowerCase(Locale.ROOT), kind.operandCount())
          .verify(op -> LweTypes.ciphertexts(op, op.sameType()))
          .lower((op, b) -> NetlistSteps.map(op, b, lane -> gate(lane, kind))));
    }
    return ops;
  }

  private static Object gate(Lane lane, Kind kind) {
    int second = kind.operandCount() - 1;
    if (lane.reading().words()) {
      var on = new Words(lane.netlist(), lane.op());
      return kind.apply(on, lane.get(0, Word.class), lane.get(second, Word.class));
    }
    Sum pair = lane.bit(second).plus(2, lane.bit(0));
    return lane.netlist().lookUp(lane.op(), pair, x -> kind.apply(x >> 1, x & 1) & 1);
  }

  private static OpDef packed() {
    return OpForms.named("packed_gates", 2)
        .verify(op -> {
          LweTypes.ciphertexts(op, op.sameType());
          kinds(op);
        })
        .lower((op, b) -> {
          List<Kind> kinds = kinds(op);
          return NetlistSteps.map(op, b, lane -> gate(lane, kinds.get(lane.index())));
        });
  }

  private static List<Kind> kinds(Op op) {
    List<Long> codes = op.longs("gates");
    op.require(
        codes.size() == Types.size(op.resultType()),
        "needs a gate for each of its %s lanes, but has %s",
        Types.size(op.resultType()),
        codes.size());
    op.require(
        codes.stream().allMatch(code -> 0 <= code && code < BY_CODE.size()),
        "needs each gate to be from 0 to %s",
        BY_CODE.size() - 1);
    return codes.stream().map(code -> BY_CODE.get(code.intValue())).toList();
  }
}
