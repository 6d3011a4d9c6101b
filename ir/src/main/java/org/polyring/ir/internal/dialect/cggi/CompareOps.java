package org.polyring.ir.internal.dialect.cggi;

import static org.polyring.ir.internal.dialect.cggi.OpForms.named;
import static org.polyring.ir.internal.dialect.cggi.WordOps.isSigned;
import static org.polyring.ir.internal.dialect.cggi.WordOps.lower;
import static org.polyring.ir.internal.dialect.cggi.WordOps.word;

import java.math.BigInteger;
import java.util.List;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.Lane;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.netlist.Predicate;
import org.polyring.ir.internal.netlist.Word;
import org.polyring.ir.internal.syntax.Fields;
import org.polyring.ir.internal.syntax.OpParser;

/** The ops that put two words in order. */
final class CompareOps {
  private static final String PREDICATE = "predicate";
  private static final List<Predicate> BY_CODE = List.of(Predicate.values());

  private CompareOps() {}

  static List<OpDef> all() {
    return List.of(
        extreme("min", false),
        extreme("max", true),
        equality("eq", Predicate.EQ),
        equality("neq", Predicate.NE),
        comparison());
  }

  private static OpDef extreme(String name, boolean larger) {
    return named(name, 2)
        .verify(WordOps::verifyBinary)
        .lower((op, b) -> lower(op, b, (on, lane) -> {
          Word first = word(lane, 0, lane.width());
          Word second = rival(lane, lane.width());
          boolean signed = isSigned(lane, first, second);
          return larger ? on.max(first, second, signed) : on.min(first, second, signed);
        }));
  }

  private static OpDef equality(String name, Predicate predicate) {
    return named(name, 2).verify(WordOps::verifyBinary).lower((op, b) -> compare(op, b, predicate));
  }

  private static OpDef comparison() {
    return new OpDef("cggi.cmp", 2, 1)
        .syntax((p, op) -> {
          p.operands(op);
          predicateByName(p, op);
          OpForms.types(p, op);
        })
        .verify(op -> {
          WordOps.verifyBinary(op);
          predicate(op);
        })
        .lower((op, b) -> compare(op, b, predicate(op)));
  }

  /** Reads {@code <predicate = slt>}, if it is there. */
  private static void predicateByName(OpParser p, Op op) {
    Lexer in = p.in();
    int start = in.previousEnd();
    if (in.accept("<") && in.accept(PREDICATE) && in.accept("=") && in.at(Lexer.Kind.WORD)) {
      int code = BY_CODE.indexOf(Fields.keyword(in, Predicate.class));
      p.set(op, PREDICATE, IntegerLiteral.of(BigInteger.valueOf(code)));
      in.expect(">");
    } else {
      in.resume(start);
    }
  }

  private static Predicate predicate(Op op) {
    return BY_CODE.get(op.position(PREDICATE, BY_CODE.size() - 1));
  }

  private static Node compare(Op op, Lowering b, Predicate predicate) {
    return lower(op, b, (on, lane) -> {
      Word first = lane.get(0, Word.class);
      return on.cast(on.compare(predicate, first, rival(lane, first.width())), lane.width(), false);
    });
  }

  /** Returns the second operand. Cutting a clear one could change the order. */
  private static Word rival(Lane lane, int width) {
    lane.op()
        .require(
            !lane.isClear(1)
                || lane.call().cells(1).width() <= width
                || lane.unsigned(1).bitLength() < width,
            "compares words of %s bits with a wider integer that they may not hold; give it as an i%s",
            width,
            width);
    return word(lane, 1, width);
  }
}
