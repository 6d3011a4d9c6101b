package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.Real;
import org.polyring.IntPolynomial;
import org.polyring.RingAttr;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.internal.syntax.RingParser;
import org.polyring.ir.internal.model.Attributes;
import org.polyring.ir.internal.model.Attributes.Dictionary;
import org.polyring.ir.internal.model.Attributes.FloatLiteral;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Attributes.Longs;
import org.polyring.ir.internal.model.Attributes.Opaque;
import org.polyring.ir.internal.model.Attributes.Symbol;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Strided;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;

/**
 * Reads MLIR's builtin attributes, hands a dialect's to that dialect, and skips those that no op
 * here gives a meaning.
 */
public final class AttributeParser {
  private static final Set<String> SKIPPED = Set.of("loc", "affine_set", "vector", "tuple");

  private final Lexer in;
  private final Grammar grammar;
  private final Aliases aliases;
  private final RingParser<CoefficientType, IntPolynomial, RingAttr> rings;
  private final TypeParser types;
  private final DenseParser dense;

  AttributeParser(Lexer in, Grammar grammar, Aliases aliases, Resources resources) {
    this.in = in;
    this.grammar = grammar;
    this.aliases = aliases;
    this.rings = RingSyntax.parser(in, aliases::getForRing);
    this.types = new TypeParser(this, grammar, aliases);
    this.dense = new DenseParser(this, resources);
  }

  /** Returns a parser of another text, with the same aliases. */
  AttributeParser on(Lexer other) {
    return new AttributeParser(other, grammar, aliases, new Resources(other));
  }

  public Lexer in() {
    return in;
  }

  public RingParser<CoefficientType, IntPolynomial, RingAttr> rings() {
    return rings;
  }

  public TypeParser types() {
    return types;
  }

  public DenseParser dense() {
    return dense;
  }

  /** Runs a factory that validates, and places its refusal at an offset. */
  public <T> T at(int offset, Supplier<T> factory) {
    return in.source().located(offset, factory);
  }

  public Object attribute() {
    return in.nested(this::anyAttribute);
  }

  private Object anyAttribute() {
    if (in.at(Kind.ATTRIBUTE) && rings.atAlias()) {
      return rings.alias(Object.class, "an attribute");
    }
    int offset = in.offset();
    if (atForeign() || (in.at(Kind.WORD) && SKIPPED.contains(in.peek()))) {
      in.advance();
      if (in.at("<") || in.at("(")) {
        skipBracketed();
      }
      return typed(Opaque.INSTANCE);
    }
    if (in.at(Kind.ATTRIBUTE)) {
      return withRepeatedType(rings.named(name -> body(name, offset)));
    }
    if (in.at(Kind.WORD) && grammar.attribute(in.peek()) != null) {
      return body(in.expect(Kind.WORD, "a word"), offset);
    }
    if (in.at(Kind.INTEGER) || in.at(Kind.FLOAT) || in.at("-")) {
      return number();
    }
    if (in.at(Kind.STRING)) {
      return typed(unquote(in.expect(Kind.STRING, "a string")));
    }
    if (in.at(Kind.SYMBOL)) {
      return symbol();
    }
    return switch (in.peek()) {
      case "true", "false" -> {
        var bit = in.expect(Kind.WORD, "a word").equals("true") ? BigInteger.ONE : BigInteger.ZERO;
        yield IntegerLiteral.of(bit, Types.BOOLEAN.kind().toString());
      }
      case "unit", "none" -> {
        in.advance();
        yield Opaque.INSTANCE;
      }
      case "{" -> {
        var entries = new HashMap<String, Object>();
        dictionary(entries);
        yield new Dictionary(entries);
      }
      case "[" -> array();
      case "array" -> denseArray();
      case "strided" -> strided();
      case "dense" -> dense.read(false);
      case "dense_resource" -> dense.resource();
      case "sparse" -> dense.sparse();
      case "distinct" -> {
        in.advance();
        skipBracketed();
        skipBracketed();
        yield Opaque.INSTANCE;
      }
      case "(" -> types.signature();
      default -> {
        if (!in.at(Kind.WORD) && !in.at(Kind.TYPE)) {
          throw in.expected("an attribute");
        }
        yield types.type();
      }
    };
  }

  private boolean atForeign() {
    if (!(in.at(Kind.ATTRIBUTE) || in.at(Kind.TYPE)) || rings.atAlias()) {
      return false;
    }
    String name = in.peek();
    return !grammar.isClosed(name.substring(1).split("\\.", 2)[0])
        && grammar.attribute(name) == null
        && grammar.type(name) == null;
  }

  /** Reads what follows the name of a dialect's attribute. */
  public Object body(String name, int offset) {
    Grammar.Body<Object> body = grammar.attribute(name);
    if (body == null) {
      throw in.error(offset, "the attribute " + Messages.brief(name) + " is unknown");
    }
    return body.read(this, offset);
  }

  /** Reads a nested attribute of a fixed kind: an alias, its full spelling, or its body alone. */
  public <T> T nested(String name, Class<T> kind) {
    int offset = in.offset();
    return rings.attribute(name, kind, () -> kind.cast(body(name, offset)));
  }

  /** Reads the type that MLIR's printer repeats after a typed attribute. */
  public Object withRepeatedType(Object attribute) {
    if (in.accept(":")) {
      int offset = in.offset();
      ValueType repeated = types.type();
      if (attribute instanceof Attributes.Typed typed && !typed.ownType().equals(repeated)) {
        throw in.error(
            offset,
            "the attribute has the type %s, not %s"
                .formatted(Messages.brief(typed.ownType()), Messages.brief(repeated)));
      }
    }
    return attribute;
  }

  /** Skips the type that may follow an attribute which has no use for one. */
  private Object typed(Object attribute) {
    if (in.accept(":")) {
      attribute();
    }
    return attribute;
  }

  private Object number() {
    int start = in.offset();
    in.accept("-");
    boolean floating = in.at(Kind.FLOAT);
    in.advance();
    boolean hasType = in.accept(":");
    // An integer's type is left to the ring parser, which allows a modulus a wider one.
    ValueType type = hasType && (floating || !in.atPrefix("i")) ? types.type() : Types.INDEX;
    int end = in.previousEnd();
    in.resume(start);
    if (!floating && !(Types.kind(type) instanceof Real)) {
      return rings.integer();
    }
    if (hasType && !(type instanceof ScalarType scalar && scalar.kind() instanceof Real)) {
      in.resume(end);
      throw in.error("the number before this point has a decimal point, so it needs a float type");
    }
    Real real = Types.kind(type) instanceof Real given ? given : Real.F64;
    var literal = new FloatLiteral(dense.real(real), real);
    in.resume(end);
    return literal;
  }

  private Object symbol() {
    var name = new StringBuilder(unquote(in.expect(Kind.SYMBOL, "a symbol")));
    while (in.at(":") && in.following() == ':') {
      in.resume(in.offset() + 2);
      name.append("::").append(in.expect(Kind.SYMBOL, "a nested symbol"));
    }
    return new Symbol(name.toString());
  }

  private Object array() {
    var items = new ArrayList<Object>();
    in.expect("[");
    in.list("]", () -> items.add(attribute()));
    return new Items(items);
  }

  private Object denseArray() {
    in.expect("array");
    int start = in.offset();
    in.expect("<");
    CoefficientType kind = rings.optionalBuiltin();
    in.accept(":");
    if (kind instanceof Real real) {
      var values = new ArrayList<FloatLiteral>();
      in.list(">", () -> values.add(new FloatLiteral(dense.number(real), real)));
      return new Items(values);
    }
    if (kind instanceof Int integer && integer.width() > 1 && integer.width() <= Long.SIZE) {
      var values = new ArrayList<Long>();
      in.list(">", () -> values.add(word()));
      return new Longs(List.copyOf(values));
    }
    in.resume(start);
    skipBracketed();
    return Opaque.INSTANCE;
  }

  private Strided strided() {
    var strides = new ArrayList<Long>();
    in.expect("strided");
    in.expect("<");
    in.expect("[");
    in.list("]", () -> strides.add(wordOrDynamic()));
    long offset = 0;
    if (in.accept(",")) {
      in.expect("offset");
      in.expect(":");
      offset = wordOrDynamic();
    }
    in.expect(">");
    return new Strided(List.copyOf(strides), offset);
  }

  private long wordOrDynamic() {
    return in.accept("?") ? Strided.DYNAMIC : word();
  }

  /** Reads a signed integer of at most 64 bits. */
  public long word() {
    int offset = in.offset();
    BigInteger value = in.integer();
    if (value.bitLength() >= Long.SIZE) {
      throw in.error(offset, "the integer does not fit in 64 bits");
    }
    return value.longValue();
  }

  /** Reads <code>{a = 1, b}</code> into a map. */
  void dictionary(Map<String, Object> entries) {
    in.expect("{");
    entries(entries, "}");
  }

  /** Reads {@code a = 1, b} and a closing bracket. In angle brackets, they are an op's own. */
  void entries(Map<String, Object> entries, String close) {
    in.list(close, () -> {
      int offset = in.offset();
      String name = unquote(in.expect(in.at(Kind.STRING) ? Kind.STRING : Kind.WORD, "a name"));
      Object value = Opaque.INSTANCE;
      if (in.accept("=")) {
        Grammar.Body<Object> own = close.equals(">") ? grammar.property(name) : null;
        value = own != null && in.at("<") ? own.read(this, in.offset()) : attribute();
      }
      if (entries.put(name, value) != null) {
        throw in.error(offset, "the attribute '" + Messages.brief(name) + "' is given twice");
      }
    });
  }

  /** Skips from an opening bracket past its partner. */
  public void skipBracketed() {
    var closers = new ArrayDeque<String>();
    do {
      int bracket = in.at(Kind.PUNCTUATION) ? "<([{".indexOf(in.peek()) : -1;
      if (bracket >= 0) {
        if (closers.size() == Limits.MAX_NESTING) {
          throw in.error("nesting is past the limit of " + Limits.MAX_NESTING + " levels");
        }
        closers.push(">)]}".substring(bracket, bracket + 1));
      } else if (closers.isEmpty()) {
        throw in.expected("an opening bracket");
      } else if (in.at(closers.element())) {
        closers.pop();
      } else if (in.at(Kind.END) || in.at(")") || in.at("]") || in.at("}")) {
        throw in.expected("'" + closers.element() + "'");
      }
      in.advance();
    } while (!closers.isEmpty());
  }

  /** Strips the at sign and the quotes from a name. Escapes stay as they are written. */
  public static String unquote(String token) {
    String name = token.startsWith("@") ? token.substring(1) : token;
    return name.startsWith("\"") ? name.substring(1, name.length() - 1) : name;
  }
}
