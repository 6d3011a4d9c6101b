package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.polyring.CoefficientType.Real;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.internal.syntax.RingParser;
import org.polyring.ir.Type;
import org.polyring.ir.internal.syntax.Attributes.FloatLiteral;
import org.polyring.ir.internal.syntax.Attributes.Longs;
import org.polyring.ir.internal.syntax.Attributes.Opaque;
import org.polyring.ir.internal.syntax.Attributes.Strings;
import org.polyring.ir.internal.syntax.Attributes.Symbol;
import org.polyring.ir.internal.value.Types;

/** Reads MLIR's builtin attributes, and skips those that no op here gives a meaning. */
public final class AttributeParser {
  private static final Set<String> OUR_DIALECTS =
      Set.of("polynomial", "mod_arith", "rns", "pphlo", "polyring");
  private static final Set<String> SKIPPED = Set.of(
      "loc", "affine_map", "affine_set", "strided", "sparse", "dense_resource", "vector", "tuple");

  private final Lexer in;
  private final RingParser rings;
  private final TypeParser types;
  private final DenseParser dense;
  private final DialectAttributeParser dialect;

  AttributeParser(Lexer in, Aliases aliases) {
    this.in = in;
    this.rings = new RingParser(in, aliases::getForRing);
    this.types = new TypeParser(in, aliases, rings, this::attribute);
    this.dense = new DenseParser(in, types, this::skipBracketed);
    this.dialect = new DialectAttributeParser(in, rings, types, dense, this::attribute);
  }

  TypeParser types() {
    return types;
  }

  public DenseParser dense() {
    return dense;
  }

  public DialectAttributeParser dialect() {
    return dialect;
  }

  public Object attribute() {
    return in.nested(this::anyAttribute);
  }

  private Object anyAttribute() {
    if (in.at(Kind.ATTRIBUTE) && rings.atAlias()) {
      return rings.alias(Object.class, "an attribute");
    }
    if (atForeign() || (in.at(Kind.WORD) && SKIPPED.contains(in.peek()))) {
      in.advance();
      if (in.at("<") || in.at("(")) {
        skipBracketed();
      }
      return typed(Opaque.INSTANCE);
    }
    if (in.at(Kind.ATTRIBUTE)) {
      return dialect.attribute();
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
        yield IntegerLiteral.of(bit, Types.BOOLEAN.kind());
      }
      case "unit", "none" -> {
        in.advance();
        yield Opaque.INSTANCE;
      }
      case "{" -> {
        dictionary(new HashMap<>());
        yield Opaque.INSTANCE;
      }
      case "[" -> array();
      case "array" -> denseArray();
      case "dense" -> dense.read(false);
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
    return (in.at(Kind.ATTRIBUTE) || in.at(Kind.TYPE))
        && !rings.atAlias()
        && !OUR_DIALECTS.contains(in.peek().substring(1).split("\\.", 2)[0]);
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
    Type type = hasType && (floating || !in.atPrefix("i")) ? types.type() : Types.INDEX;
    int end = in.previousEnd();
    in.resume(start);
    if (!floating && !(Types.kind(type) instanceof Real)) {
      return rings.integer();
    }
    if (hasType && !(type instanceof Type.Scalar scalar && scalar.kind() instanceof Real)) {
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
    return items.stream().allMatch(String.class::isInstance)
        ? new Strings(items.stream().map(String.class::cast).toList())
        : Opaque.INSTANCE;
  }

  private Object denseArray() {
    in.expect("array");
    int start = in.offset();
    in.expect("<");
    if (!in.accept("i64") && !in.accept("i32")) {
      in.resume(start);
      skipBracketed();
      return Opaque.INSTANCE;
    }
    var values = new ArrayList<Long>();
    in.accept(":");
    in.list(">", () -> values.add(word()));
    return new Longs(List.copyOf(values));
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
    in.list("}", () -> {
      int offset = in.offset();
      String name = unquote(in.expect(in.at(Kind.STRING) ? Kind.STRING : Kind.WORD, "a name"));
      if (entries.put(name, in.accept("=") ? attribute() : Opaque.INSTANCE) != null) {
        throw in.error(offset, "the attribute '" + name + "' is given twice");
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
