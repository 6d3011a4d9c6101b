package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.RingAttr;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.internal.syntax.RingParser;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.syntax.Attributes.Declared;
import org.polyring.ir.internal.syntax.Attributes.Signature;
import org.polyring.ir.internal.visibility.Visibility;

/** Reads types. */
public final class TypeParser {
  private static final Pattern EXTERNAL_EXTENT = Pattern.compile("x[0-9]+");

  private final Lexer in;
  private final Aliases aliases;
  private final RingParser rings;
  private final Supplier<Object> attribute;
  private final IdentityHashMap<RingAttr, String> encodings = new IdentityHashMap<>();
  private List<String> variables = List.of();

  TypeParser(Lexer in, Aliases aliases, RingParser rings, Supplier<Object> attribute) {
    this.in = in;
    this.aliases = aliases;
    this.rings = rings;
    this.attribute = attribute;
  }

  /** Reads a text that is one type. */
  public static Type parse(String text) {
    var in = new Lexer(new Source(text));
    Type type = new AttributeParser(in, new Aliases()).types().type();
    in.expect(Kind.END, "the end of the text");
    return type;
  }

  /** Reads a type that carries no visibility. */
  public Type type() {
    int offset = in.offset();
    Declared declared = declared();
    if (declared.visibility() != Visibility.UNSET) {
      throw in.error(
          offset, "visibility stands only in function signatures; here, write " + declared.type());
    }
    return declared.type();
  }

  /** Reads a type in which some words are type variables. */
  public Type typeWith(List<String> names) {
    variables = names;
    Type type = type();
    variables = List.of();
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
      return plain(polynomial(offset));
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
      return plain(new Type.Scalar(kind));
    }
    int variable = variables.indexOf(in.peek());
    if (variable < 0) {
      throw in.at(Kind.WORD)
          ? in.error("the type " + in.describe() + " is not supported")
          : in.expected("a type");
    }
    in.advance();
    return plain(new Type.Variable(variable));
  }

  private static Declared plain(Type type) {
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
    return switch (name) {
      case "!polynomial.polynomial" -> plain(polynomial(offset));
      case "!pphlo.pub" -> visible(Visibility.PUBLIC, offset);
      case "!pphlo.sec" -> visible(Visibility.SECRET, offset);
      case "!pphlo.unst" -> visible(Visibility.UNSET, offset);
      case "!polyring.data" -> data(offset);
      default -> plain(new Type.Scalar(rings.dialectType(name, offset)));
    };
  }

  private Type polynomial(int offset) {
    in.expect("<");
    RingAttr ring = null;
    Type.Form form = null;
    do {
      if (ring == null && key("ring")) {
        ring = rings.ring();
      } else if (form == null && key("form")) {
        form = form();
      } else {
        throw in.expected(ring == null ? "'ring = ...'" : "'form = ...', at most once");
      }
    } while (in.accept(","));
    in.expect(">");
    if (ring == null) {
      throw in.error(offset, "a polynomial type needs 'ring = ...'");
    }
    RingAttr given = ring;
    Type.Form chosen = form == null ? Type.Form.COEFF : form;
    return in.source().located(offset, () -> new Type.Polynomial(given, chosen));
  }

  private boolean key(String name) {
    boolean found = in.accept(name);
    if (found) {
      in.expect("=");
    }
    return found;
  }

  Type.Form form() {
    if (in.accept("eval")) {
      return Type.Form.EVAL;
    }
    if (!in.accept("coeff")) {
      throw in.expected("'coeff' or 'eval'");
    }
    return Type.Form.COEFF;
  }

  private Declared visible(Visibility visibility, int offset) {
    in.expect("<");
    Type type = type();
    in.expect(">");
    if (!(type instanceof Type.Scalar
        || type instanceof Type.Complex
        || type instanceof Type.Polynomial)) {
      throw in.error(
          offset,
          "visibility wraps a number or a polynomial; put it on the elements or the type arguments"
              + " of " + type);
    }
    return new Declared(type, visibility);
  }

  private Declared data(int offset) {
    in.expect("<");
    String name = AttributeParser.unquote(in.expect(Kind.SYMBOL, "a name such as @Ciphertext"));
    var arguments = new ArrayList<Declared>();
    if (in.accept("<")) {
      in.list(">", () -> arguments.add(declared()));
    }
    in.expect(">");
    List<Type> types = arguments.stream().map(Declared::type).toList();
    return new Declared(
        in.source().located(offset, () -> new Type.Data(name, types)),
        arguments.stream().map(Declared::visibility).reduce(Visibility.UNSET, Visibility::join));
  }

  private Declared tensor(int offset) {
    in.expect("<");
    List<Integer> shape = in.at("*") ? null : extents();
    if (shape == null || shape.contains(-1)) {
      throw in.error(offset, "a tensor needs a static shape; give each extent as a number");
    }
    Declared element = declared();
    String encoding = in.accept(",") ? encoding() : "";
    in.expect(">");
    return new Declared(
        in.source().located(offset, () -> new TensorType(shape, element.type(), encoding)),
        element.visibility());
  }

  /** Rings are spelled in one way, so that equal rings give equal encodings. */
  private String encoding() {
    int start = in.offset();
    return attribute.get() instanceof RingAttr ring
        ? encodings.computeIfAbsent(ring, RingAttr::toString)
        : in.source().text().substring(start, in.previousEnd());
  }

  private Type memref(int offset) {
    in.expect("<");
    List<Integer> shape = null;
    if (in.accept("*")) {
      cross();
    } else {
      shape = extents();
    }
    if (!(type() instanceof Type.Scalar element) || !in.accept(">")) {
      throw in.error(offset, "only memrefs of scalars, in the default layout, are supported");
    }
    return new Type.MemRef(shape, element);
  }

  private Type complex(int offset) {
    in.expect("<");
    if (!(rings.coefficientType() instanceof CoefficientType.Real part)) {
      throw in.error(offset, "the parts of a complex number must be floats");
    }
    in.expect(">");
    return new Type.Complex(part);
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
