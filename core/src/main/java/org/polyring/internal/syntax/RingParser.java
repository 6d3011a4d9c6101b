package org.polyring.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Signedness;
import org.polyring.IntPolynomial;
import org.polyring.RingAttr;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.Lexer.Kind;

/** Reads ring attributes and their parts, alone or inside a program. Not thread-safe. */
public final class RingParser {
  private static final Pattern INTEGER_TYPE = Pattern.compile("([su]?)i([0-9]+)");

  private final Lexer in;
  private final Function<String, @Nullable Object> aliases;

  /**
   * Reads from a lexer.
   *
   * @param aliases maps {@code #name} or {@code !name} to its value, or to null if it has none
   */
  public RingParser(Lexer in, Function<String, @Nullable Object> aliases) {
    this.in = in;
    this.aliases = aliases;
  }

  /** Reads a text that is one ring attribute. */
  public static RingAttr parse(String text) {
    var in = new Lexer(new Source(text));
    RingAttr ring = new RingParser(in, name -> null).ring();
    in.expect(Kind.END, "the end of the text");
    return ring;
  }

  /** Tells whether the current token is an alias, rather than a dialect's attribute or type. */
  public boolean atAlias() {
    return (in.at(Kind.ATTRIBUTE) || in.at(Kind.TYPE))
        && in.following() != '<'
        && !in.peek().contains(".");
  }

  /** Consumes an alias, whose value must be of a kind. */
  public <T> T alias(Class<T> kind, String description) {
    Object value = aliases.apply(in.peek());
    if (value == null) {
      throw in.error("the alias " + in.describe() + " is not defined");
    }
    if (!kind.isInstance(value)) {
      throw in.error("expected " + description + ", but the alias " + in.describe() + " is none");
    }
    in.advance();
    return kind.cast(value);
  }

  /**
   * Reads a dialect's attribute or type, spelled {@code #dialect.name...} or {@code
   * #dialect<name...>}.
   *
   * @param body takes {@code #dialect.name}, and reads what follows it
   */
  public <T> T named(Function<String, T> body) {
    String name = in.peek();
    in.advance();
    if (name.contains(".")) {
      return body.apply(name);
    }
    in.expect("<");
    T value = body.apply(name + "." + in.expect(Kind.WORD, "a name"));
    in.expect(">");
    return value;
  }

  /** Reads a nested attribute: an alias, its full spelling, or only its {@code <...>}. */
  public <T> T attribute(String name, Class<T> kind, Supplier<T> body) {
    if (in.at("<")) {
      return body.get();
    }
    if (!in.at(Kind.ATTRIBUTE)) {
      throw in.expected(name + "<...> or <...>");
    }
    if (atAlias()) {
      return alias(kind, name);
    }
    int offset = in.offset();
    return named(found -> {
      if (!found.equals(name)) {
        throw in.error(offset, "expected " + name + ", but found " + found);
      }
      return body.get();
    });
  }

  /** Reads a ring in any of its spellings. */
  public RingAttr ring() {
    return attribute("#polynomial.ring", RingAttr.class, this::ringBody);
  }

  /** Reads {@code <coefficientType = ...>}. */
  public RingAttr ringBody() {
    int offset = in.offset();
    in.expect("<");
    CoefficientType type = null;
    UnaryOperator<RingAttr> withModulus = UnaryOperator.identity();
    IntPolynomial f = null;
    var seen = new HashSet<String>();
    do {
      int keyOffset = in.offset();
      String key = in.expect(Kind.WORD, "a key such as coefficientType");
      if (!seen.add(key)) {
        throw in.error(keyOffset, "the ring has " + key + " twice");
      }
      in.expect("=");
      switch (key) {
        case "coefficientType" -> type = coefficientType();
        case "coefficientModulus" -> withModulus = coefficientModulus();
        case "polynomialModulus" -> f = polynomial();
        default ->
          throw in.error(
              keyOffset,
              "unknown key " + key
                  + "; a ring has coefficientType, coefficientModulus and polynomialModulus");
      }
    } while (in.accept(","));
    if (!in.at(">")) {
      throw in.expected("',' or '>'");
    }
    if (type == null) {
      throw in.error("the ring needs a coefficientType");
    }
    in.advance();
    RingAttr ring = f == null ? RingAttr.of(type) : RingAttr.of(type).withPolynomialModulus(f);
    UnaryOperator<RingAttr> finish = withModulus;
    return in.source().located(offset, () -> finish.apply(ring));
  }

  private IntPolynomial polynomial() {
    return attribute(
        "#polynomial.int_polynomial", IntPolynomial.class, () -> PolynomialParser.integers(in));
  }

  private UnaryOperator<RingAttr> coefficientModulus() {
    IntegerLiteral q = integer();
    return q.equals(IntegerLiteral.of(q.value()))
        ? ring -> ring.withCoefficientModulus(q.value())
        : ring -> ring.withCoefficientModulus(q.value(), typeOf(q));
  }

  /** Reads an integer attribute, whose type is {@code i64} unless one follows it. */
  public IntegerLiteral integer() {
    if (atAlias()) {
      return alias(IntegerLiteral.class, "an integer");
    }
    int offset = in.offset();
    BigInteger value = in.integer();
    if (!in.accept(":")) {
      return literal(offset, value, CoefficientType.integer(Long.SIZE));
    }
    // A modulus of exactly MAX_BITS bits is positive only in a type that is itself past the limit.
    IntegerLiteral natural = IntegerLiteral.of(value);
    return in.accept(natural.type()) ? natural : literal(offset, value, coefficientType());
  }

  private IntegerLiteral literal(int offset, BigInteger value, CoefficientType type) {
    return in.source().located(offset, () -> IntegerLiteral.of(value, type));
  }

  /** Returns the type of a literal. */
  public static CoefficientType typeOf(IntegerLiteral literal) {
    CoefficientType type = builtin(literal.type());
    if (type == null) {
      throw new AssertionError(literal.type());
    }
    return type;
  }

  /** Reads a coefficient type. */
  public CoefficientType coefficientType() {
    int offset = in.offset();
    if (atAlias()) {
      return alias(CoefficientType.class, "an integer, float, !mod_arith.int or !rns.rns type");
    }
    CoefficientType type = in.at(Kind.TYPE)
        ? in.nested(() -> named(name -> dialectType(name, offset)))
        : optionalBuiltin();
    if (type == null) {
      throw in.expected("a type such as i32, index, f64, !mod_arith.int<...> or !rns.rns<...>");
    }
    return type;
  }

  /** Reads an integer, index or float type if one is next, and otherwise returns null. */
  public @Nullable CoefficientType optionalBuiltin() {
    if (!in.at(Kind.WORD)) {
      return null;
    }
    CoefficientType type;
    try {
      type = builtin(in.peek());
    } catch (IllegalArgumentException e) {
      throw in.error(String.valueOf(e.getMessage()));
    }
    if (type != null) {
      in.advance();
    }
    return type;
  }

  private static @Nullable CoefficientType builtin(String word) {
    return switch (word) {
      case "index" -> new CoefficientType.Index();
      case "f16" -> CoefficientType.Real.F16;
      case "bf16" -> CoefficientType.Real.BF16;
      case "f32" -> CoefficientType.Real.F32;
      case "f64" -> CoefficientType.Real.F64;
      default -> integerType(INTEGER_TYPE.matcher(word));
    };
  }

  private static @Nullable CoefficientType integerType(Matcher word) {
    if (!word.matches()) {
      return null;
    }
    if (word.group(2).length() > 9) {
      throw new IllegalArgumentException(
          "the integer type is past the limit of " + Limits.MAX_BITS + " bits");
    }
    Signedness signedness =
        switch (word.group(1)) {
          case "s" -> Signedness.SIGNED;
          case "u" -> Signedness.UNSIGNED;
          default -> Signedness.SIGNLESS;
        };
    return new CoefficientType.Int(Integer.parseInt(word.group(2)), signedness);
  }

  /** Reads the body of {@code !mod_arith.int} or {@code !rns.rns}, and refuses any other name. */
  public CoefficientType dialectType(String name, int offset) {
    return switch (name) {
      case "!mod_arith.int" -> modArithBody(offset);
      case "!rns.rns" -> rnsBody(offset);
      default -> throw in.error(offset, "the type " + name + " is not supported here");
    };
  }

  private ModArith modArithBody(int offset) {
    in.expect("<");
    IntegerLiteral q = integer();
    in.expect(">");
    return in.source().located(offset, () -> {
      if (!(typeOf(q) instanceof CoefficientType.Int storage)) {
        throw in.error(offset, "the storage of !mod_arith.int must be an integer type");
      }
      return new ModArith(q.value(), storage);
    });
  }

  private CoefficientType rnsBody(int offset) {
    var limbs = new ArrayList<ModArith>();
    in.expect("<");
    in.list(">", () -> {
      if (limbs.size() == Limits.MAX_LIMBS) {
        throw in.error("the RNS type is past the limit of " + Limits.MAX_LIMBS + " limbs");
      }
      CoefficientType limb = coefficientType();
      if (!(limb instanceof ModArith modular)) {
        throw in.error(offset, "an RNS limb must be a !mod_arith.int, but one is " + limb);
      }
      limbs.add(modular);
    });
    return in.source().located(offset, () -> new CoefficientType.Rns(limbs));
  }
}
