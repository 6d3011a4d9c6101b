package org.polyring.ir.internal.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Attributes.Dictionary;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.model.Visibility;

/** Reads ops and regions, and lends each op's own syntax the pieces that it is made of. */
public final class OpParser {
  private final Lexer in;
  private final AttributeParser attributes;
  private final TypeParser types;
  private final Grammar grammar;
  private final ValueNames names;
  private int opCount;

  OpParser(Lexer in, AttributeParser attributes, Grammar grammar) {
    this.in = in;
    this.attributes = attributes;
    this.types = attributes.types();
    this.grammar = grammar;
    this.names = new ValueNames(in, attributes);
  }

  /** The syntax {@code %a, %b {...} : T}, where operands and result all have the type T. */
  public static void sameType(OpParser p, Op op) {
    p.operands(op);
    p.result(op, p.typeOfOperands(op));
  }

  /** The syntax {@code %a {...} : T separator R}. */
  public static BiConsumer<OpParser, Op> conversion(String separator) {
    return (p, op) -> {
      p.operand(op);
      p.typeOfOperands(op);
      p.in.expect(separator);
      p.result(op, p.type());
    };
  }

  /** The syntax {@code %a, %b {...} : (A, B) -> R}. */
  public static void functional(OpParser p, Op op) {
    p.operands(op);
    p.colon(op);
    p.signature(op);
  }

  /** The syntax {@code {...} %a, %b : A, B} of a terminator. */
  public static void yielded(OpParser p, Op op) {
    p.dictionary(op);
    if (p.in.at(Kind.VALUE)) {
      p.operands(op);
      p.colon(op);
      p.typesOfOperands(op);
    }
  }

  public Lexer in() {
    return in;
  }

  public AttributeParser attributes() {
    return attributes;
  }

  public TypeParser types() {
    return types;
  }

  public ValueType type() {
    return types.type();
  }

  /** Runs a factory that validates, and places its refusal at the op. */
  public <T> T at(Op op, Supplier<T> factory) {
    return in.source().located(op.offset(), factory);
  }

  /** Runs a check that MLIR makes while parsing, so that it comes before later faults here too. */
  public void early(Op op, Runnable check) {
    at(op, () -> {
      check.run();
      return op;
    });
  }

  /** Reads the use of a value, and makes it the op's next operand. */
  public void operand(Op op) {
    op.operandOffsets().add(in.offset());
    op.operands().add(names.use());
  }

  /** Reads any number of operands, separated by commas. */
  public void operands(Op op) {
    if (in.at(Kind.VALUE)) {
      do {
        operand(op);
      } while (in.accept(","));
    }
  }

  public void operands(Op op, String open, String close) {
    in.expect(open);
    in.list(close, () -> operand(op));
  }

  /** Checks an operand against the type that the text gives for it. */
  public void check(Op op, int operand, ValueType written) {
    ValueType actual = at(op, () -> op.type(operand));
    if (!actual.equals(written)) {
      throw in.error(
          op.operandOffsets().get(operand),
          "%s is used as %s, but its type is %s"
              .formatted(
                  op.operands().get(operand).name(),
                  Messages.brief(written),
                  Messages.brief(actual)));
    }
  }

  /** Checks all operands from one on. */
  public void checkFrom(Op op, int first, ValueType written) {
    for (int i = first; i < op.operands().size(); i++) {
      check(op, i, written);
    }
  }

  /** Reads the optional attributes and the colon that stand before an op's types. */
  public void colon(Op op) {
    dictionary(op);
    in.expect(":");
  }

  /** Reads <code>{...} : T</code>, where T is the type of every operand. */
  public ValueType typeOfOperands(Op op) {
    colon(op);
    ValueType type = type();
    checkFrom(op, 0, type);
    return type;
  }

  /** Reads one type for each operand, separated by commas. */
  public void typesOfOperands(Op op) {
    var written = new ArrayList<Declared>();
    do {
      written.add(types.declared());
    } while (in.accept(","));
    checkAll(op, erase(op, written));
  }

  /** Reads {@code (A, B) -> R}, the types of all operands and results. */
  public void signature(Op op) {
    Signature signature = types.signature();
    checkAll(op, erase(op, signature.parameters()));
    op.resultTypes().addAll(erase(op, signature.results()));
  }

  /** Reads {@code -> R} or {@code -> (R, S)}, if it is there. */
  public void optionalResults(Op op) {
    if (in.accept("->")) {
      op.resultTypes().addAll(erase(op, types.results()));
    }
  }

  /** Drops visibility, which the ops that repeat a function's signature may repeat too. */
  private List<ValueType> erase(Op op, List<Declared> written) {
    if (!op.name().startsWith("func.")
        && written.stream().anyMatch(declared -> declared.visibility() != Visibility.UNSET)) {
      throw in.error(op.offset(), "visibility stands only in function signatures");
    }
    return written.stream().map(Declared::type).toList();
  }

  private void checkAll(Op op, List<ValueType> written) {
    if (written.size() != op.operands().size()) {
      throw in.error(
          op.offset(),
          "found %s operands but %s types".formatted(op.operands().size(), written.size()));
    }
    for (int i = 0; i < written.size(); i++) {
      check(op, i, written.get(i));
    }
  }

  public void result(Op op, ValueType type) {
    op.resultTypes().add(type);
  }

  public void set(Op op, String attribute, Object value) {
    op.attributes().put(attribute, value);
  }

  /** Reads the op's own attributes in angle brackets and then a dictionary, if they are there. */
  public void dictionary(Op op) {
    properties(op);
    if (in.at("{")) {
      attributes.dictionary(op.attributes());
    }
  }

  /** Reads {@code <a = 1>} or <code>&lt;{a = 1}&gt;</code>, if it is there. */
  public void properties(Op op) {
    if (in.accept("<")) {
      if (in.at("{")) {
        attributes.dictionary(op.attributes());
        in.expect(">");
      } else {
        attributes.entries(op.attributes(), ">");
      }
    }
  }

  /** Tells a dictionary from a region that starts with a label. */
  public boolean atDictionaryBeforeRegion() {
    int start = in.previousEnd();
    boolean dictionary = in.accept("{") && (in.at(Kind.WORD) || in.at(Kind.STRING));
    in.resume(start);
    return dictionary;
  }

  /** Reads what may follow the type of a parameter or a result: attributes, and a location. */
  public Dictionary annotations() {
    var entries = new HashMap<String, Object>();
    if (in.at("{")) {
      attributes.dictionary(entries);
    }
    skipLocation();
    return new Dictionary(entries);
  }

  public void skipLocation() {
    if (in.accept("loc")) {
      attributes.skipBracketed();
    }
  }

  public String symbol() {
    return AttributeParser.unquote(in.expect(Kind.SYMBOL, "a name such as @main"));
  }

  /** Reads {@code (%a: A, %b: B)}. */
  public List<Value> arguments(Op op) {
    var arguments = new ArrayList<Value>();
    in.expect("(");
    in.list(")", () -> {
      int offset = in.offset();
      String name = in.expect(Kind.VALUE, "an argument such as %0");
      in.expect(":");
      arguments.add(new Value(name, erase(op, List.of(types.declared())).get(0), offset));
      skipLocation();
    });
    return arguments;
  }

  /** Reads a region in braces. Its arguments are the given ones, or else those of its label. */
  public void region(Op op, List<Value> arguments) {
    op.regions().add(in.nested(() -> names.within(op, () -> block(op, arguments))));
  }

  /** Reads a region whose terminator may be left out when it has no operands. */
  public void regionWithImplicitEnd(Op op, List<Value> arguments) {
    region(op, arguments);
    int index = op.regions().size() - 1;
    Region region = op.region(index);
    if (region.ops().isEmpty() || region.last().kind().parents().isEmpty()) {
      var ops = new ArrayList<>(region.ops());
      ops.add(
          new Op(definition(String.valueOf(op.kind().terminator()), op.offset()), op.offset(), op));
      op.regions().set(index, new Region(region.arguments(), ops, region.size() + 1));
    }
  }

  public void emptyRegion(Op op) {
    op.regions().add(Region.EMPTY);
  }

  private Region block(Op parent, List<Value> given) {
    in.expect("{");
    List<Value> arguments = given;
    if (given.isEmpty() && in.at(Kind.BLOCK)) {
      in.advance();
      arguments = in.at("(") ? arguments(parent) : List.of();
      in.expect(":");
    }
    arguments.forEach(names::define);
    int before = opCount;
    var ops = new ArrayList<Op>();
    while (!in.accept("}")) {
      if (in.at(Kind.BLOCK)) {
        throw in.error("a region has one block only; use scf.if or scf.for to branch");
      }
      ops.add(op(parent));
    }
    return new Region(arguments, ops, opCount - before);
  }

  Op op(Op parent) {
    List<ValueNames.Binding> bindings = names.bindings();
    int offset = in.offset();
    boolean generic = in.at(Kind.STRING);
    String name = AttributeParser.unquote(in.expect(generic ? Kind.STRING : Kind.WORD, "an op"));
    var op = new Op(definition(generic ? name : qualified(name), offset), offset, parent);
    opCount++;
    if (generic) {
      generic(op);
    } else {
      grammar.readOp(this, op);
    }
    skipLocation();
    names.bind(op, bindings);
    op.seal();
    op.defineSymbol();
    return op;
  }

  private static String qualified(String name) {
    return switch (name) {
      case "module" -> OpKind.MODULE;
      case "return", "call" -> "func." + name;
      default -> name;
    };
  }

  OpKind definition(String name, int offset) {
    OpKind kind = grammar.op(name);
    if (kind == null) {
      throw in.error(offset, UnsupportedOps.message(name));
    }
    return kind;
  }

  private void generic(Op op) {
    operands(op, "(", ")");
    properties(op);
    if (in.accept("(")) {
      in.list(")", () -> region(op, List.of()));
    }
    colon(op);
    signature(op);
  }
}
