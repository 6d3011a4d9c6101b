package org.polyring.ir.internal.dialect.cggi;

import static java.math.BigInteger.ONE;
import static org.polyring.ir.internal.dialect.cggi.OpForms.named;
import static org.polyring.ir.internal.dialect.cggi.OpForms.verifyCiphertexts;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.CoefficientType;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.Lane;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.NetlistSteps;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.netlist.Sum;
import org.polyring.ir.internal.netlist.Word;
import org.polyring.ir.internal.netlist.WordTable;
import org.polyring.ir.internal.netlist.Words;
import org.polyring.ir.internal.syntax.OpParser;

/** The ops that compute on whole words. A shift to the left and a choice serve bits too. */
final class WordOps {
  private static final String AMOUNT = "shiftAmount";

  private interface Binary {
    Word apply(Words on, Word a, Word b);
  }

  private WordOps() {}

  static List<OpDef> all() {
    return List.of(
        wrapping("add", Words::add),
        wrapping("sub", Words::subtract),
        wrapping("mul", Words::multiply),
        shiftLeft(),
        shiftRight(),
        choice(),
        cast(),
        selector());
  }

  static void verifyBinary(Op op) {
    LweTypes.ciphertexts(op, op.type(0));
    LweTypes.ciphertexts(op, op.resultType());
    op.require(
        Types.element(op.type(1)) instanceof LweTypes.CiphertextType
            || Types.kind(op.type(1)) instanceof CoefficientType.Int,
        "needs a ciphertext or an integer as its second operand, but found %s",
        op.type(1));
  }

  static Node lower(Op op, Lowering b, BiFunction<Words, Lane, Word> element) {
    op.require(
        NetlistSteps.reading(op, b).words(),
        "works on words, but this function's ciphertexts are bits, since it has tables or sums, or its module has scheme.cggi");
    return NetlistSteps.map(op, b, lane -> element.apply(new Words(lane.netlist(), op), lane));
  }

  /** Returns an operand, which may be clear, and otherwise must have this width. */
  static Word word(Lane lane, int operand, int width) {
    var word = lane.isClear(operand)
        ? (Word) lane.constant(operand, width)
        : lane.get(operand, Word.class);
    lane.op()
        .require(
            word.width() == width,
            "needs operand %s to have %s bits, but it has %s; cast it first",
            operand,
            width,
            word.width());
    return word;
  }

  /** Asks for a sign only where it can matter. */
  static boolean isSigned(Lane lane, Word... operands) {
    return Stream.of(operands).anyMatch(Word::mayBeNegative) && lane.reading().isSigned(lane.op());
  }

  private static OpDef wrapping(String name, Binary operation) {
    return named(name, 2)
        .verify(WordOps::verifyBinary)
        .lower((op, b) -> lower(
            op,
            b,
            (on, lane) ->
                operation.apply(on, word(lane, 0, lane.width()), word(lane, 1, lane.width()))));
  }

  private static OpDef shift(String name) {
    return named(name, 1).verify(op -> {
      LweTypes.ciphertexts(op, op.sameType());
      amount(op);
    });
  }

  /** Any larger amount shifts every bit out too. */
  private static int amount(Op op) {
    return Math.min(op.position(AMOUNT, Integer.MAX_VALUE), Word.MAX_WIDTH);
  }

  private static OpDef shiftLeft() {
    return shift("sshl")
        .lower((op, b) -> NetlistSteps.reading(op, b).words()
            ? lower(op, b, (on, lane) -> on.shiftLeft(lane.get(0, Word.class), amount(op)))
            : NetlistSteps.map(
                op,
                b,
                lane ->
                    lane.bounded(Sum.of(0), ONE.shiftLeft(amount(op)), lane.get(0, Sum.class))));
  }

  private static OpDef shiftRight() {
    return shift("sshr")
        .lower((op, b) -> lower(op, b, (on, lane) -> {
          Word x = lane.get(0, Word.class);
          return amount(op) == 0 ? x : on.shiftRight(x, amount(op), isSigned(lane, x));
        }));
  }

  private static OpDef choice() {
    return named("cmux", 3)
        .verify(OpForms::verifyCiphertexts)
        .lower((op, b) -> NetlistSteps.reading(op, b).words()
            ? lower(
                op,
                b,
                (on, lane) -> on.select(
                    lane.get(0, Word.class),
                    word(lane, 1, lane.width()),
                    word(lane, 2, lane.width())))
            : NetlistSteps.map(op, b, WordOps::chooseBit));
  }

  private static Sum chooseBit(Lane lane) {
    Sum all = lane.bit(2).plus(2, lane.bit(1)).plus(4, lane.bit(0));
    return lane.netlist().lookUp(lane.op(), all, x -> (x >= 4 ? x >> 1 : x) & 1);
  }

  private static OpDef cast() {
    return new OpDef("cggi.cast", 1, 1)
        .syntax(OpParser.conversion("to"))
        .verify(op -> {
          verifyCiphertexts(op);
          op.requireSameShape();
        })
        .lower((op, b) -> lower(op, b, (on, lane) -> {
          Word x = lane.get(0, Word.class);
          return on.cast(x, lane.width(), lane.width() > x.width() && isSigned(lane, x));
        }));
  }

  private static OpDef selector() {
    return named("selector_lut_lincomb", ANY)
        .verify(op -> {
          verifyCiphertexts(op);
          TableOps.coefficients(op);
          op.require(
              op.longs("lookup_tables").stream().allMatch(entry -> -128 <= entry && entry < 256),
              "needs its lookup_tables to be an array<i8>");
        })
        .lower((op, b) -> lower(op, b, (on, lane) -> {
          List<Word> inputs = IntStream.range(0, op.operands().size())
              .mapToObj(i -> lane.get(i, Word.class))
              .toList();
          List<BigInteger> entries = op.longs("lookup_tables").stream()
              .map(entry -> BigInteger.valueOf(entry & 0xFF))
              .map(entry -> ((Word) lane.constant(entry, Byte.SIZE, lane.width())).largest())
              .toList();
          return new WordTable(lane.width(), entries).lookUp(on, inputs, TableOps.coefficients(op));
        }));
  }
}
