package org.polyring.ir;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.polyring.ntt.NttPrimes;

/**
 * Writes a module as HEIR would, in one scheme and spelling, and keeps the cleartext of each value.
 * By default its parameters are tiny and insecure.
 */
@SuppressWarnings("AnnotateFormatMethod")
final class SchemeProgram {
  enum Kind {
    BGV,
    BFV,
    CKKS
  }

  static final int SLOTS = 8;
  static final long T = 65537;
  private static final int SCALE_BITS = 40;

  /** A ciphertext, its type and its slots. */
  record Value(String name, int level, long scale, int size, List<Double> slots) {}

  final Kind kind;
  private final boolean newer;
  private final boolean filled;
  private final int logN;
  private final long[] q;
  private final long[] p;
  private final int top;
  private final StringBuilder body = new StringBuilder();
  private int names;
  private boolean wrapped;

  /** Primes well below 2^40 make the exact scales differ from the nominal ones by 2^-11 and more. */
  SchemeProgram(Kind kind, boolean newer, boolean filled) {
    this(kind, newer, filled, 1L << 29);
  }

  /** Takes the primes of its four levels from this far below 2^40. */
  SchemeProgram(Kind kind, boolean newer, boolean filled, long distance) {
    this(kind, newer, filled, 6, primes(distance), NttPrimes.find(256, 60, 2));
  }

  /** Scales that are not {@code filled} in are 0 throughout. */
  SchemeProgram(Kind kind, boolean newer, boolean filled, int logN, long[] q, long[] p) {
    this.kind = kind;
    this.newer = newer;
    this.filled = filled && kind != Kind.BFV;
    this.logN = logN;
    this.q = q;
    this.p = p;
    this.top = q.length - 1;
  }

  private static long[] primes(long distance) {
    LongStream levels = LongStream.iterate((1L << SCALE_BITS) - distance + 1, prime -> prime - 512)
        .filter(NttPrimes::isPrime)
        .limit(4);
    return LongStream.concat(LongStream.of(NttPrimes.find(256, 58, 1)), levels).toArray();
  }

  Value argument(int index, List<Double> slots) {
    return new Value("%arg" + index, top, freshScale(), 2, slots);
  }

  private long freshScale() {
    return !filled ? 0 : kind == Kind.CKKS ? SCALE_BITS : 1;
  }

  Value sum(Value a, Value b, boolean subtracts) {
    return emit(
        a.level,
        a.scale,
        Math.max(a.size, b.size),
        zip(a.slots, b.slots, (x, y) -> subtracts ? x - y : x + y),
        "%s %s, %s : (%s, %s) -> "
            .formatted(op(subtracts ? "sub" : "add"), a.name, b.name, type(a), type(b)));
  }

  Value product(Value a, Value b) {
    return emit(
        a.level,
        times(a.scale, b.scale),
        a.size + b.size - 1,
        zip(a.slots, b.slots, (x, y) -> x * y),
        "%s %s, %s : (%s, %s) -> ".formatted(op("mul"), a.name, b.name, type(a), type(b)));
  }

  Value negate(Value a) {
    return emit(
        a.level,
        a.scale,
        a.size,
        zip(a.slots, a.slots, (x, y) -> -x),
        op("negate") + " " + a.name + " : ");
  }

  Value relinearize(Value a) {
    String bases = newer
        ? "<from_basis = [0, 1, 2], to_basis = [0, 1]>"
        : "{from_basis = array<i32: 0, 1, 2>, to_basis = array<i32: 0, 1>}";
    return emit(
        a.level,
        a.scale,
        2,
        a.slots,
        (kind == Kind.CKKS ? "ckks.relinearize %s %s : (%s) -> " : "bgv.relinearize %s %s : %s -> ")
            .formatted(a.name, bases, type(a)));
  }

  Value rescale(Value a) {
    long inverse =
        BigInteger.valueOf(q[a.level]).modInverse(BigInteger.valueOf(T)).longValue();
    long scale = kind == Kind.CKKS ? Math.max(0, a.scale - SCALE_BITS) : a.scale * inverse % T;
    return emit(
        a.level - 1,
        scale,
        a.size,
        a.slots,
        "%s %s %s : %s -> "
            .formatted(
                kind == Kind.CKKS ? "ckks.rescale" : "bgv.modulus_switch",
                a.name,
                own("to_ring = " + ring(a.level - 1)),
                type(a)));
  }

  Value reduce(Value a, int level) {
    return a.level <= level
        ? a
        : emit(
            level,
            a.scale,
            a.size,
            a.slots,
            "%s.level_reduce %s %s : %s -> "
                .formatted(dialect(), a.name, own("levelToDrop = " + (a.level - level)), type(a)));
  }

  Value bootstrap(Value a, int level) {
    return emit(
        level, a.scale, 2, a.slots, "ckks.bootstrap %s : %s -> ".formatted(a.name, type(a)));
  }

  /** A product with twice the identity, whose type keeps the level and has the scale of a product. */
  Value doubledByMatrix(Value a) {
    return emit(
        a.level,
        times(a.scale, freshScale()),
        2,
        zip(a.slots, a.slots, Double::sum),
        "kernel.linear_transform %s {diagonals = dense<2.0> : tensor<1x8xf64>, diagonal_indices = array<i64: 0>} : %s -> "
            .formatted(a.name, type(a)));
  }

  /** Multiplies by one, encoded at a scale, and rescales. */
  Value adjust(Value a, long scale) {
    return rescale(withPlain(a, "mul_plain", List.of(1.0), scale, false));
  }

  /** Brings a value to the level and scale of a lower one, as HEIR does before a sum. */
  Value align(Value a, Value like) {
    if (a.level == like.level && a.scale == like.scale) {
      return a;
    }
    int above = kind == Kind.BGV && filled ? like.level + 1 : like.level;
    Value reduced = reduce(a, above);
    if (above == like.level) {
      return reduced;
    }
    BigInteger t = BigInteger.valueOf(T);
    long factor = like.scale
        * (q[above] % T)
        % T
        * BigInteger.valueOf(a.scale).modInverse(t).longValue()
        % T;
    return adjust(reduced, factor);
  }

  Value rotate(Value a, int amount, boolean asOperand) {
    var slots = new ArrayList<>(a.slots);
    Collections.rotate(slots, -amount);
    String by = " " + own("static_shift = " + amount + " : i32");
    if (asOperand) {
      line("%%k%s = arith.constant %s : index", ++names, amount);
      by = ", %k" + names + " : index";
    }
    return emit(
        a.level,
        a.scale,
        2,
        slots,
        (kind == Kind.CKKS ? "ckks.rotate " : "bgv.rotate_cols ") + a.name + by + " : ");
  }

  Value withPlain(Value a, String name, List<Double> values, boolean plainFirst) {
    return withPlain(
        a, name, values, name.equals("mul_plain") ? freshScale() : a.scale, plainFirst);
  }

  private Value withPlain(
      Value a, String name, List<Double> values, long scale, boolean plainFirst) {
    String tensor = "tensor<%sx%s>".formatted(values.size(), element());
    String literal =
        (kind == Kind.CKKS ? values : values.stream().map(Double::longValue).toList()).toString();
    line("%%v%s = arith.constant dense<%s> : %s", ++names, literal, tensor);
    line(
        "%%p%s = lwe.rlwe_encode %%v%1$s %s : %s -> %s",
        names, coding(scale), tensor, plaintext(scale));
    List<Double> repeated =
        IntStream.range(0, SLOTS).mapToObj(i -> values.get(i % values.size())).toList();
    DoubleBinaryOperator meaning =
        switch (name) {
          case "add_plain" -> Double::sum;
          case "sub_plain" -> (x, y) -> plainFirst ? y - x : x - y;
          default -> (x, y) -> x * y;
        };
    return emit(
        a.level,
        name.equals("mul_plain") ? times(a.scale, scale) : a.scale,
        a.size,
        zip(a.slots, repeated, meaning),
        (plainFirst ? "%1$s %3$s, %2$s : (%5$s, %4$s) -> " : "%s %s, %s : (%s, %s) -> ")
            .formatted(op(name), a.name, "%p" + names, type(a), plaintext(scale)));
  }

  /** Returns the module: an entry of two arguments, and its client functions. */
  String text(Value result) {
    String fresh = type(argument(0, List.of()));
    String vector = "tensor<%sx%s>".formatted(SLOTS, element());
    var clients = new StringBuilder();
    for (int i = 0; i < 2; i++) {
      clients.append("""
          func.func @seal%s(%%v: %s, %%key: %s) -> %s attributes {%s} {
            %%p = lwe.rlwe_encode %%v %s : %2$s -> %7$s
            %%c = lwe.rlwe_encrypt %%p, %%key : (%7$s, %3$s) -> %4$s
            return %%c : %4$s
          }
          """.formatted(
              i,
              vector,
              key(i == 0 ? "public" : "secret", top),
              fresh,
              role("enc_func", "encrypt", i),
              coding(freshScale()),
              plaintext(freshScale())));
    }
    clients.append("""
        func.func @open(%%c: %s, %%key: %s) -> %s attributes {%s} {
          %%p = lwe.rlwe_decrypt %%c, %%key : (%1$s, %2$s) -> %6$s
          %%v = lwe.rlwe_decode %%p %5$s : %6$s -> %3$s
          return %%v : %3$s
        }
        """.formatted(
            type(result),
            key("secret", result.level),
            vector,
            role("dec_func", "decrypt", 0),
            coding(result.scale),
            plaintext(result.scale)));
    return module("func.func @f(%%arg0: %s, %%arg1: %1$s) -> %s {\n%sreturn %s : %2$s\n}\n%s"
        .formatted(fresh, type(result), body, result.name, clients));
  }

  /** Returns a module around some functions, with aliases: !ct4 to !ct0, !pt, !pk, #enc and #plain. */
  String module(String functions) {
    var aliases = new StringBuilder();
    for (int level = 0; level <= top; level++) {
      aliases.append(
          "!ct%s = %s\n".formatted(level, type(new Value("", level, freshScale(), 2, List.of()))));
    }
    return """
        %s!pt = %s
        !pk = %s
        #enc = %s
        #plain = %s
        module attributes {scheme.%s, %s.schemeParam = #%7$s.scheme_param<logN = %s, Q = %s, P = %s, %s>} {
        %s}
        """.formatted(
            aliases,
            plaintext(freshScale()),
            key("public", top),
            encoding(freshScale()),
            plainRing(),
            kind.name().toLowerCase(Locale.ROOT),
            dialect(),
            logN,
            Arrays.toString(q),
            Arrays.toString(p),
            kind == Kind.CKKS ? "logDefaultScale = " + SCALE_BITS : "plaintextModulus = " + T,
            functions);
  }

  private String role(String older, String role, int index) {
    return newer
        ? "heir.interface = {func_name = \"f\", index = %s : i64, roles = [\"client.%s\"]}"
            .formatted(index, role)
        : "client.%s = {func_name = \"f\", index = %s : i64}".formatted(older, index);
  }

  private Value emit(int level, long scale, int size, List<Double> slots, String start) {
    var value = new Value("%c" + ++names, level, scale, size, slots);
    line("%s = %s%s", value.name, start, type(value));
    return value;
  }

  private void line(String format, Object... arguments) {
    body.append(format.formatted(arguments)).append('\n');
  }

  private List<Double> zip(List<Double> a, List<Double> b, DoubleBinaryOperator f) {
    return IntStream.range(0, SLOTS)
        .mapToDouble(i -> f.applyAsDouble(a.get(i), b.get(i)))
        .mapToObj(x -> kind == Kind.CKKS ? x : residue(x))
        .toList();
  }

  private double residue(double x) {
    wrapped |= Math.abs(x) > T / 2.0;
    return (double) (Math.floorMod((long) x + T / 2, T) - T / 2);
  }

  /** Whether some integer has passed ±t/2 so far. */
  boolean hasWrapped() {
    return wrapped;
  }

  private long times(long a, long b) {
    return kind == Kind.CKKS ? a + b : a * b % T;
  }

  private String dialect() {
    return kind == Kind.CKKS ? "ckks" : "bgv";
  }

  /** Every third op takes its name in the lwe dialect. */
  private String op(String name) {
    return (names % 3 == 0 ? "lwe.r" : dialect() + ".") + name;
  }

  private String element() {
    return kind == Kind.CKKS ? "f64" : "i32";
  }

  private String own(String attributes) {
    return newer ? "<" + attributes + "> {noise.bound = \"1\"}" : "{" + attributes + "}";
  }

  private String coding(long scale) {
    return own("encoding = " + encoding(scale) + ", ring = " + plainRing());
  }

  private String encoding(long scale) {
    return "#lwe.%s_encoding<scaling_factor = %s>"
        .formatted(kind == Kind.CKKS ? "inverse_canonical" : "full_crt_packing", scale);
  }

  private String polynomials(String coefficients) {
    return "#polynomial.ring<coefficientType = %s, polynomialModulus = <1 + x**%s>>"
        .formatted(coefficients, newer ? 1 << logN : SLOTS);
  }

  private String plainRing() {
    return polynomials(kind == Kind.CKKS ? "f64" : "!mod_arith.int<" + T + " : i64>");
  }

  private String ring(int level) {
    return polynomials(Arrays.stream(q, 0, level + 1)
        .mapToObj(prime -> "!mod_arith.int<" + prime + " : i64>")
        .collect(joining(", ", "!rns.rns<", ">")));
  }

  private String space(long scale) {
    return "plaintext_space = <ring = %s, encoding = %s>".formatted(plainRing(), encoding(scale));
  }

  private String plaintext(long scale) {
    return "!lwe.lwe_plaintext<" + space(scale) + ">";
  }

  private String key(String which, int level) {
    return "!lwe.lwe_%s_key<key = <>, ring = %s>".formatted(which, ring(level));
  }

  private String type(Value value) {
    return "!lwe.lwe_ciphertext<%s, ciphertext_space = <ring = %s, encryption_type = %s, size = %s>, key = <>, modulus_chain = <elements = <%s>, current = %s>>"
        .formatted(
            space(value.scale),
            ring(value.level),
            Map.of(Kind.BGV, "lsb", Kind.BFV, "msb", Kind.CKKS, "mix").get(kind),
            value.size,
            Arrays.stream(q).mapToObj(prime -> prime + " : i64").collect(joining(", ")),
            value.level);
  }
}
