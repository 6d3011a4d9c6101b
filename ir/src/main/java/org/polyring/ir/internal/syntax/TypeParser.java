package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.IntPolynomial;
import org.polyring.ParseException;
import org.polyring.RingAttr;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.internal.syntax.RingParser;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.ComplexType;
import org.polyring.ir.internal.model.DynamicTensorType;
import org.polyring.ir.internal.model.MemRefType;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Strided;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.model.Visibility;

/** Reads types. */
public final class TypeParser {
  private static final Pattern EXTERNAL_EXTENT = Pattern.compile("x[0-9]+");

  private final Lexer in;
  private final Aliases aliases;
  private final RingParser<CoefficientType, IntPolynomial, RingAttr> rings;
  private final AttributeParser attributes;
  private final Grammar grammar;
  private final IdentityHashMap<RingAttr, String> encodings = new IdentityHashMap<>();
  private Map<String, ValueType> variables = Map.of();

  TypeParser(AttributeParser attributes, Grammar grammar, Aliases aliases) {
    this.in = attributes.in();
    this.rings = attributes.rings();
    this.attributes = attributes;
    this.grammar = grammar;
    this.aliases = aliases;
  }

  /** Reads a text that is one type. */
  public static ValueType parse(String text, Grammar grammar) {
    return parse(text, grammar, TypeParser::type);
  }

  /** Reads a text that is one part of the grammar of types, such as a {@link #signature}. */
  public static <T> T parse(String text, Grammar grammar, Function<TypeParser, T> part) {
    var in = new Lexer(new Source(text, ParseException::new));
    T read = part.apply(new AttributeParser(in, grammar, new Aliases(), new Resources(in)).types());
    in.expect(Kind.END, "the end of the text");
    return read;
  }

  /** Reads a type that carries no visibility. */
  public ValueType type() {
    int offset = in.offset();
    Declared declared = declared();
    if (declared.visibility() != Visibility.UNSET) {
      throw in.error(
          offset, "visibility stands only in function signatures; here, write " + declared.type());
    }
    return declared.type();
  }

  /** Reads a type in which some words are type variables. */
  public ValueType typeWith(Map<String, ValueType> names) {
    variables = names;
    ValueType type = type();
    variables = Map.of();
    return type;
  }

  /** Reads a type that may carry a visibility. */
  public Declared declared() {
    return in.nested(this::anyType);
  }

  /** Reads {@code (a, b) -> c}. */
  public Signature signature() {
    List<Declared> parameters = parenthesized();
    in.expect("->");
    return new Signature(parameters, results());
  }

  /** Reads one type, or any number in parentheses. */
  public List<Declared> results() {
    return in.at("(") ? parenthesized() : List.of(declared());
  }

  private List<Declared> parenthesized() {
    var types = new ArrayList<Declared>();
    in.expect("(");
    in.list(")", () -> types.add(declared()));
    return types;
  }

  private Declared anyType() {
    int offset = in.offset();
    if (in.at(Kind.TYPE)) {
      return rings.atAlias() ? alias() : rings.named(name -> dialectType(name, offset));
    }
    if (in.at("<")) {
      return dialectType("!polynomial.polynomial", offset); // MLIR leaves out this name alone.
    }
    if (in.accept("tensor")) {
      return tensor(offset);
    }
    if (in.accept("memref")) {
      return plain(memref(offset));
    }
    if (in.accept("complex")) {
      return plain(complex(offset));
    }
    CoefficientType kind = rings.optionalBuiltin();
    if (kind != null) {
      return plain(new ScalarType(kind));
    }
    ValueType variable = variables.get(in.peek());
    if (variable == null) {
      throw in.at(Kind.WORD)
          ? in.error("the type " + in.describe() + " is not supported")
          : in.expected("a type");
    }
    in.advance();
    return plain(variable);
  }

  private static Declared plain(ValueType type) {
    return new Declared(type, Visibility.UNSET);
  }

  private Declared alias() {
    if (!(aliases.get(in.peek()) instanceof Declared declared)) {
      throw in.error("the alias " + in.describe() + " is not defined");
    }
    in.advance();
    return declared;
  }

  private Declared dialectType(String name, int offset) {
    Grammar.Body<Declared> body = grammar.type(name);
    if (body == null) {
      throw in.error(offset, "the type " + Messages.brief(name) + " is not supported");
    }
    return body.read(attributes, offset);
  }

  private Declared tensor(int offset) {
    in.expect("<");
    if (in.at("*")) {
      throw in.error(offset, "a tensor needs a known rank; give each extent as a number or as ?");
    }
    List<Integer> shape = extents();
    Declared element = declared();
    boolean dynamic = shape.contains(-1);
    String encoding = !dynamic && in.accept(",") ? encoding() : "";
    in.expect(">");
    return new Declared(
        in.source()
            .located(
                offset,
                () -> dynamic
                    ? new DynamicTensorType(shape, element.type())
                    : new RankedTensorType(shape, element.type(), encoding)),
        element.visibility());
  }

  /** Rings are spelled in one way, so that equal rings give equal encodings. */
  private String encoding() {
    int start = in.offset();
    return attributes.attribute() instanceof RingAttr ring
        ? encodings.computeIfAbsent(ring, RingAttr::toString)
        : in.source().text().substring(start, in.previousEnd());
  }

  private ValueType memref(int offset) {
    in.expect("<");
    List<Integer> shape = null;
    if (in.accept("*")) {
      cross();
    } else {
      shape = extents();
    }
    ValueType element = type();
    Object layout = in.accept(",") ? attributes.attribute() : null;
    if (!element.fitsInTensor()
        || !(layout == null || layout instanceof Strided)
        || !in.accept(">")) {
      throw in.error(
          offset,
          "only memrefs of a tensor's elements, in the default or a strided layout, are supported");
    }
    if (layout instanceof Strided strided
        && (shape == null || strided.strides().size() != shape.size())) {
      throw in.error(offset, "a strided layout needs one stride for each axis");
    }
    return new MemRefType(shape, element, (Strided) layout);
  }

  private ValueType complex(int offset) {
    in.expect("<");
    if (!(rings.coefficientType() instanceof CoefficientType.Real part)) {
      throw in.error(offset, "the parts of a complex number must be floats");
    }
    in.expect(">");
    return new ComplexType(part);
  }

  /** Reads {@code 2x?x}, or {@code x2, x3,} as Triton's code model has it. */
  private List<Integer> extents() {
    var shape = new ArrayList<Integer>();
    for (Integer extent = extent(); extent != null; extent = extent()) {
      if (shape.size() == Limits.MAX_NESTING) {
        throw in.error("the shape is past the limit of " + Limits.MAX_NESTING + " axes");
      }
      shape.add(extent);
    }
    return shape;
  }

  private @Nullable Integer extent() {
    if (in.accept("?")) {
      cross();
      return -1;
    }
    if (in.atPrefix("0x")) {
      // The lexer took 0x4xi32 for a hexadecimal number.
      in.resume(in.offset() + 2);
      return 0;
    }
    boolean external = in.atPrefix("x") && EXTERNAL_EXTENT.matcher(in.peek()).matches();
    if (external) {
      cross();
    } else if (!in.at(Kind.INTEGER)) {
      return null;
    }
    // An extent past the range of int is past the size limit too, which then refuses it.
    int extent = in.integer().min(BigInteger.valueOf(Integer.MAX_VALUE)).intValue();
    if (external) {
      in.expect(",");
    } else {
      cross();
    }
    return extent;
  }

  /** Consumes an x, which the lexer has joined to whatever follows it. */
  private void cross() {
    if (!in.atPrefix("x")) {
      throw in.expected("'x' after an extent");
    }
    in.resume(in.offset() + 1);
  }
}
