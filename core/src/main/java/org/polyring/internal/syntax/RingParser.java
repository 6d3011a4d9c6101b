package org.polyring.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.Text;
import org.polyring.internal.syntax.Lexer.Kind;

/**
 * Reads ring attributes and their parts, alone or inside a program. Not thread-safe.
 *
 * @param <C> a coefficient type, whose {@code toString} is its spelling
 * @param <F> a polynomial
 * @param <R> a ring
 */
public final class RingParser<C, F, R> {
  /** The factories of coefficient types. They validate, and take the names of constants. */
  public record Types<C>(
      Class<C> kind,
      Supplier<C> index,
      Function<String, C> real,
      BiFunction<Integer, String, C> integer,
      BiFunction<BigInteger, C, C> modArith,
      Function<List<C>, C> rns) {}

  /** The factories of polynomials and rings, which validate too. */
  public record Rings<C, F, R>(
      Class<F> polynomialKind,
      Class<R> kind,
      Function<Map<Integer, BigInteger>, F> polynomial,
      Function<C, R> ring,
      BiFunction<R, F, R> withPolynomial,
      BiFunction<R, BigInteger, R> withModulus,
      TypedModulus<C, R> withTypedModulus) {}

  /** Gives a ring the modulus {@code q : type}. */
  public interface TypedModulus<C, R> {
    R apply(R ring, BigInteger q, C type);
  }

  private static final Pattern INTEGER_TYPE = Pattern.compile("([su]?)i([0-9]+)");

  private final Lexer in;
  private final Function<String, @Nullable Object> aliases;
  private final Types<C> types;
  private final Rings<C, F, R> rings;

  /**
   * Reads from a lexer.
   *
   * @param aliases maps {@code #name} or {@code !name} to its value, or to null if it has none
   */
  public RingParser(
      Lexer in, Function<String, @Nullable Object> aliases, Types<C> types, Rings<C, F, R> rings) {
    this.in = in;
    this.aliases = aliases;
    this.types = types;
    this.rings = rings;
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
        throw in.error(offset, "expected " + name + ", but found " + Text.brief(found));
      }
      return body.get();
    });
  }

  /** Reads a ring in any of its spellings. */
  public R ring() {
    return attribute("#polynomial.ring", rings.kind(), this::ringBody);
  }

  /** Reads {@code <coefficientType = ...>}. */
  public R ringBody() {
    int offset = in.offset();
    in.expect("<");
    C type = null;
    UnaryOperator<R> withModulus = UnaryOperator.identity();
    F f = null;
    var seen = new HashSet<String>();
    do {
      int keyOffset = in.offset();
      String key = in.expect(Kind.WORD, "a key such as coefficientType");
      if (!seen.add(key)) {
        throw in.error(keyOffset, "the ring has " + Text.brief(key) + " twice");
      }
      in.expect("=");
      switch (key) {
        case "coefficientType" -> type = coefficientType();
        case "coefficientModulus" -> withModulus = coefficientModulus();
        case "polynomialModulus" -> f = polynomial();
        default ->
          throw in.error(
              keyOffset,
              "unknown key " + Text.brief(key)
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
    R plain = rings.ring().apply(type),
        ring = f == null ? plain : rings.withPolynomial().apply(plain, f);
    UnaryOperator<R> finish = withModulus;
    return in.source().located(offset, () -> finish.apply(ring));
  }

  private F polynomial() {
    return attribute("#polynomial.int_polynomial", rings.polynomialKind(), () -> rings
        .polynomial()
        .apply(PolynomialParser.integers(in)));
  }

  private UnaryOperator<R> coefficientModulus() {
    IntegerLiteral q = integer();
    return q.equals(IntegerLiteral.of(q.value()))
        ? ring -> rings.withModulus().apply(ring, q.value())
        : ring -> rings.withTypedModulus().apply(ring, q.value(), typeOf(q, types));
  }

  /** Reads an integer attribute, whose type is {@code i64} unless one follows it. */
  public IntegerLiteral integer() {
    if (atAlias()) {
      return alias(IntegerLiteral.class, "an integer");
    }
    int offset = in.offset();
    BigInteger value = in.integer();
    if (!in.accept(":")) {
      return literal(offset, value, "i64");
    }
    // A modulus of exactly MAX_BITS bits is positive only in a type that is itself past the limit.
    IntegerLiteral natural = IntegerLiteral.of(value);
    return in.accept(natural.type())
        ? natural
        : literal(offset, value, coefficientType().toString());
  }

  private IntegerLiteral literal(int offset, BigInteger value, String type) {
    return in.source().located(offset, () -> IntegerLiteral.of(value, type));
  }

  /** Returns the type of a literal. */
  public static <C> C typeOf(IntegerLiteral literal, Types<C> types) {
    C type = builtin(literal.type(), types);
    if (type == null) {
      throw new AssertionError(literal.type());
    }
    return type;
  }

  /** Reads a coefficient type. */
  public C coefficientType() {
    int offset = in.offset();
    if (atAlias()) {
      return alias(types.kind(), "an integer, float, !mod_arith.int or !rns.rns type");
    }
    C type = in.at(Kind.TYPE)
        ? in.nested(() -> named(name -> dialectType(name, offset)))
        : optionalBuiltin();
    if (type == null) {
      throw in.expected("a type such as i32, index, f64, !mod_arith.int<...> or !rns.rns<...>");
    }
    return type;
  }

  /** Reads an integer, index or float type if one is next, and otherwise returns null. */
  public @Nullable C optionalBuiltin() {
    if (!in.at(Kind.WORD)) {
      return null;
    }
    C type;
    try {
      type = builtin(in.peek(), types);
    } catch (IllegalArgumentException e) {
      throw in.error(String.valueOf(e.getMessage()));
    }
    if (type != null) {
      in.advance();
    }
    return type;
  }

  private static <C> @Nullable C builtin(String word, Types<C> types) {
    return switch (word) {
      case "index" -> types.index().get();
      case "f16", "bf16", "f32", "f64" -> types.real().apply(word.toUpperCase(Locale.ROOT));
      default -> integerType(INTEGER_TYPE.matcher(word), types);
    };
  }

  private static <C> @Nullable C integerType(Matcher word, Types<C> types) {
    if (!word.matches()) {
      return null;
    }
    if (word.group(2).length() > 9) {
      throw new IllegalArgumentException(
          "the integer type is past the limit of " + Limits.MAX_BITS + " bits");
    }
    String signedness =
        switch (word.group(1)) {
          case "s" -> "SIGNED";
          case "u" -> "UNSIGNED";
          default -> "SIGNLESS";
        };
    return types.integer().apply(Integer.parseInt(word.group(2)), signedness);
  }

  /** Reads the body of {@code !mod_arith.int} or {@code !rns.rns}, and refuses any other name. */
  public C dialectType(String name, int offset) {
    return switch (name) {
      case "!mod_arith.int" -> modArithBody(offset);
      case "!rns.rns" -> rnsBody(offset);
      default -> throw in.error(offset, "the type " + Text.brief(name) + " is not supported here");
    };
  }

  private C modArithBody(int offset) {
    in.expect("<");
    IntegerLiteral q = integer();
    in.expect(">");
    return in.source().located(offset, () -> {
      if (q.type().equals("index")) {
        throw in.error(offset, "the storage of !mod_arith.int must be an integer type");
      }
      return types.modArith().apply(q.value(), typeOf(q, types));
    });
  }

  private C rnsBody(int offset) {
    var limbs = new ArrayList<C>();
    in.expect("<");
    in.list(">", () -> {
      if (limbs.size() == Limits.MAX_LIMBS) {
        throw in.error("the RNS type is past the limit of " + Limits.MAX_LIMBS + " limbs");
      }
      C limb = coefficientType();
      if (!limb.toString().startsWith("!mod_arith.int")) {
        throw in.error(
            offset,
            "an RNS limb must be a !mod_arith.int, but one is " + Text.brief(limb.toString()));
      }
      limbs.add(limb);
    });
    return in.source().located(offset, () -> types.rns().apply(limbs));
  }
}
