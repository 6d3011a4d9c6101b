package org.polyring.ir.internal.dialect.cggi;

import static java.math.BigInteger.ONE;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.polyring.CoefficientType;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.Lane;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.NetlistSteps;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.netlist.Predicate;
import org.polyring.ir.internal.netlist.Sum;
import org.polyring.ir.internal.netlist.Word;
import org.polyring.ir.internal.netlist.WordTable;
import org.polyring.ir.internal.netlist.Words;
import org.polyring.ir.internal.syntax.Fields;
import org.polyring.ir.internal.syntax.OpParser;

/** The ops on whole words. A constant, a shift to the left and a choice serve bits too. */
final class WordOps {
  private static final String PREDICATE = "predicate";
  private static final String AMOUNT = "shiftAmount";

  private interface Binary {
    Word apply(Words on, Word a, Word b);
  }

  private WordOps() {}

  static List<OpDef> all() {
    return List.of(
        constant(),
        wrapping("add", Words::add),
        wrapping("sub", Words::subtract),
        wrapping("mul", Words::multiply),
        extreme("min", false),
        extreme("max", true),
        equality("eq", Predicate.EQ),
        equality("neq", Predicate.NE),
        comparison(),
        shiftLeft(),
        shiftRight(),
        choice(),
        cast(),
        selector());
  }

  static BigInteger bits(IntegerLiteral literal) {
    return literal.value().mod(ONE.shiftLeft(literal.width()));
  }

  private static OpDef named(String name, int operands) {
    return new OpDef("cggi." + name, operands, 1).syntax(CggiDialect::syntax);
  }

  private static void verifyCiphertexts(Op op) {
    op.operandTypes().forEach(type -> LweTypes.ciphertexts(op, type));
    LweTypes.ciphertexts(op, op.resultType());
  }

  private static void verifyBinary(Op op) {
    LweTypes.ciphertexts(op, op.type(0));
    LweTypes.ciphertexts(op, op.resultType());
    op.require(
        Types.element(op.type(1)).isEncrypted()
            || Types.kind(op.type(1)) instanceof CoefficientType.Int,
        "needs a ciphertext or an integer as its second operand, but found %s",
        op.type(1));
  }

  private static Node lower(Op op, Lowering b, BiFunction<Words, Lane, Word> element) {
    op.require(
        NetlistSteps.reading(op, b).words(),
        "works on words, but this function's ciphertexts are bits, since it has tables or sums, or its module has scheme.cggi");
    return NetlistSteps.map(op, b, lane -> element.apply(new Words(lane.netlist(), op), lane));
  }

  /** Returns an operand, which may be clear, and otherwise must have this width. */
  private static Word word(Lane lane, int operand, int width) {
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

  /** Returns the second operand of an op that orders two. Cutting a clear one could change the order. */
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

  /** Asks for a sign only where it can matter. */
  private static boolean isSigned(Lane lane, Word... operands) {
    return List.of(operands).stream().anyMatch(Word::mayBeNegative)
        && lane.reading().isSigned(lane.op());
  }

  private static OpDef constant() {
    return named("create_trivial", 0)
        .verify(op -> {
          verifyCiphertexts(op);
          op.require(op.has("value"), "needs the attribute 'value'");
          if (!(op.attributes().get("value") instanceof Dense)) {
            values(op);
          }
        })
        .lower((op, b) -> {
          List<IntegerLiteral> values = values(op);
          return NetlistSteps.map(op, b, lane -> {
            IntegerLiteral value = values.get(values.size() == 1 ? 0 : lane.index());
            return lane.constant(bits(value), value.width(), lane.width());
          });
        });
  }

  /** Returns one value for all elements, or one for each. */
  private static List<IntegerLiteral> values(Op op) {
    Object given = op.attributes().get("value");
    if (!(given instanceof Items || given instanceof Dense)) {
      return List.of(op.attribute("value", IntegerLiteral.class, "an integer or a list of them"));
    }
    List<IntegerLiteral> values = given instanceof Dense dense
        ? literals(op, dense)
        : op.items("value", IntegerLiteral.class, "an integer or a list of them");
    op.require(
        values.size() == Types.size(op.resultType()),
        "needs a value for each of its %s elements, but has %s",
        Types.size(op.resultType()),
        values.size());
    return values;
  }

  private static List<IntegerLiteral> literals(Op op, Dense dense) {
    String type =
        op.scalars(dense.type(), CoefficientType.Int.class, "integers").toString();
    op.require(
        dense.type().size() == Types.size(op.resultType()), "needs a value for each element");
    Cells cells = dense.cells();
    return IntStream.range(0, cells.size())
        .mapToObj(i -> IntegerLiteral.of(cells.integer(0, i), type))
        .toList();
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
          CggiDialect.types(p, op);
        })
        .verify(op -> {
          verifyBinary(op);
          predicate(op);
        })
        .lower((op, b) -> compare(op, b, predicate(op)));
  }

  /** Reads {@code <predicate = slt>}, if it is there. */
  private static void predicateByName(OpParser p, Op op) {
    Lexer in = p.in();
    int start = in.previousEnd();
    if (in.accept("<") && in.accept(PREDICATE) && in.accept("=") && in.at(Lexer.Kind.WORD)) {
      int code = Fields.keyword(in, Predicate.class).ordinal();
      p.set(op, PREDICATE, IntegerLiteral.of(BigInteger.valueOf(code)));
      in.expect(">");
    } else {
      in.resume(start);
    }
  }

  private static Predicate predicate(Op op) {
    return Predicate.values()[op.position(PREDICATE, Predicate.values().length - 1)];
  }

  private static Node compare(Op op, Lowering b, Predicate predicate) {
    return lower(op, b, (on, lane) -> {
      Word first = lane.get(0, Word.class);
      return on.cast(on.compare(predicate, first, rival(lane, first.width())), lane.width(), false);
    });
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
        .verify(WordOps::verifyCiphertexts)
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
