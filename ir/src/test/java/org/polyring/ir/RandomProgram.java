package org.polyring.ir;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.polyring.ir.NaiveRing.Entries;

/** A random well-typed program, together with a plain evaluator for it, op by op. */
@SuppressWarnings("AnnotateFormatMethod")
final class RandomProgram {
  /** The values by name, and the public arguments {@code %n} and {@code %flag}. */
  private record State(Map<String, Entries> values, int n, boolean flag) {
    Entries get(String name) {
      return values.get(name);
    }
  }

  /** The polynomials in scope in each form, and the ops so far. */
  private record Block(
      List<String> coefficients, List<String> evaluations, List<Consumer<State>> ops) {
    Block inner() {
      return new Block(
          new ArrayList<>(coefficients), new ArrayList<>(evaluations), new ArrayList<>());
    }

    List<String> of(String type) {
      return type.equals("!p") ? coefficients : evaluations;
    }

    void run(State state) {
      ops.forEach(op -> op.accept(state));
    }
  }

  private final Random random;
  private final NaiveRing ring;
  private final boolean hasRoots;
  private final StringBuilder text = new StringBuilder();
  private final Block body = new Block(
      new ArrayList<>(List.of("%a", "%b")), new ArrayList<>(List.of("%e")), new ArrayList<>());
  private final List<String> results;
  private int names;

  RandomProgram(Random random, NaiveRing ring, boolean hasRoots, boolean secret) {
    this.random = random;
    this.ring = ring;
    this.hasRoots = hasRoots;
    int width = ring.moduli().get(0).bitLength() < 64 ? 64 : 128;
    for (int limb = 0; limb < ring.moduli().size(); limb++) {
      line("!z%s = !mod_arith.int<%s : i%s>", limb, ring.moduli().get(limb), width);
    }
    line("!c = !rns.rns<%s>", forLimbs(limb -> "!z" + limb, ", "));
    line("#f = #polynomial.int_polynomial<1 + x**%s>", ring.degree());
    line("!p = !polynomial.polynomial<ring=<coefficientType=!c, polynomialModulus=#f>>");
    line("!e = !polynomial.polynomial<ring=<coefficientType=!c, polynomialModulus=#f>, form=eval>");
    line("!t = tensor<%sx!c>", ring.degree());
    line("""
        func.func private @power(%%x: !p, %%k: index) -> !p {
          %%c0 = arith.constant 0 : index
          %%c1 = arith.constant 1 : index
          %%done = arith.cmpi eq, %%k, %%c0 : index
          %%square = polynomial.mul %%x, %%x : !p
          %%r = scf.if %%done -> !p { scf.yield %%x : !p } else {
            %%less = arith.subi %%k, %%c1 : index
            %%inner = func.call @power(%%x, %%less) : (!p, index) -> !p
            %%sum = polynomial.add %%inner, %%square : !p
            scf.yield %%sum : !p
          }
          return %%r : !p
        }""");
    line(
        "func.func @main(%%a: %s, %%b: !p, %%e: !e, %%n: index, %%flag: i1) -> (!p, !p, !e) {",
        secret ? "!pphlo.sec<!p>" : "!p");
    IntStream.range(0, 4).forEach(i -> line("%%c%s = arith.constant %s : index", i, i));
    fill(body, 25, 0);
    results = List.of(pick(body, "!p"), pick(body, "!p"), pick(body, "!e"));
    line("return %s : !p, !p, !e\n}", String.join(", ", results));
  }

  String text() {
    return text.toString();
  }

  /** Returns random arguments, and adds the results that they should give to a list. */
  List<Object> arguments(List<Object> expected) {
    var state = new State(new HashMap<>(), (int) (3 * random.nextDouble()), random.nextBoolean());
    var arguments = new ArrayList<Object>();
    for (String name : List.of("%a", "%b", "%e")) {
      state.values().put(name, ring.of((limb, i) -> number()));
      arguments.add(state.get(name).rows());
    }
    arguments.addAll(List.of(state.n(), state.flag()));
    body.run(state);
    results.forEach(name -> expected.add(state.get(name).rows()));
    return arguments;
  }

  private BigInteger number() {
    return random.nextDouble() < 0.25 ? BigInteger.valueOf(-1) : new BigInteger(130, random);
  }

  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }

  private String forLimbs(Function<Integer, String> each, String separator) {
    return IntStream.range(0, ring.moduli().size()).boxed().map(each).collect(joining(separator));
  }

  /** Emits an op, and returns the name of its result. */
  private String op(String format, Object... arguments) {
    String name = "%v" + names++;
    line("%s = %s", name, format.formatted(arguments));
    return name;
  }

  /** Prefers recent values, so that chains grow long. */
  private String pick(Block block, String type) {
    List<String> values = block.of(type);
    return values.get(values.size() - 1 - random.nextInt(random.nextInt(values.size()) + 1));
  }

  private static void define(
      Block block, String type, String name, Function<State, Entries> meaning) {
    block.of(type).add(name);
    block.ops().add(state -> state.values().put(name, meaning.apply(state)));
  }

  private void fill(Block block, int count, int depth) {
    for (int i = 0; i < count; i++) {
      String type = random.nextInt(3) == 0 ? "!e" : "!p";
      switch (random.nextInt(depth < 2 ? 16 : 14)) {
        case 0, 1, 2, 3, 4 -> arithmetic(block, type);
        case 5, 6, 7 -> transform(block, type);
        case 8 -> constants(block, type);
        case 9 -> throughEntries(block, type);
        case 10 -> throughTensors(block, type);
        case 11 -> extend(block);
        case 12 -> shiftAndCall(block);
        case 13 -> select(block, type);
        case 14 -> loop(block, type, depth);
        default -> branch(block, type, depth);
      }
    }
  }

  private BinaryOperator<Entries> meaning(String name, String type) {
    return switch (name) {
      case "add" -> ring::add;
      case "sub" -> ring::subtract;
      default -> type.equals("!p") ? ring::multiply : ring::pointwise;
    };
  }

  private String binaryName() {
    return List.of("add", "add", "sub", "mul", "mul").get(random.nextInt(5));
  }

  private void arithmetic(Block block, String type) {
    String name = binaryName();
    String a = pick(block, type);
    String b = pick(block, type);
    define(block, type, op("polynomial.%s %s, %s : %s", name, a, b, type), s -> meaning(name, type)
        .apply(s.get(a), s.get(b)));
  }

  private String residues(List<BigInteger> values) {
    return "<["
        + forLimbs(limb -> "#mod_arith.value<%s : !z%s>".formatted(values.get(limb), limb), ", ")
        + "]>";
  }

  private void transform(Block block, String type) {
    if (!hasRoots) {
      return;
    }
    // Mostly a root and its inverse, so that round trips cancel; sometimes any other.
    boolean forward = type.equals("!p");
    List<BigInteger> roots = ring.roots(
        random.nextInt(3) == 0 ? 2 * random.nextInt(ring.degree()) + 1 : forward ? 1 : -1);
    String a = pick(block, type);
    String name = op(
        "polynomial.%s %s {root=#polynomial.primitive_root<value=#rns.value%s, degree=%s>} : %s",
        forward ? "ntt" : "intt", a, residues(roots), 2 * ring.degree(), type);
    define(
        block,
        forward ? "!e" : "!p",
        name,
        s -> forward ? ring.ntt(s.get(a), roots) : ring.intt(s.get(a), roots));
  }

  private void constants(Block block, String type) {
    int top = ring.degree() - 1;
    BigInteger value = number();
    define(
        block,
        type,
        op("polynomial.constant int<%sx**%s> : %s", value, top, type),
        s -> ring.of((limb, i) -> i == top ? value : BigInteger.ZERO));
    List<BigInteger> scalar = ring.of((limb, i) -> number()).rows().get(0);
    String a = pick(block, type);
    String factor = op("rns.constant %s : !c", residues(scalar));
    define(
        block,
        type,
        op("polynomial.mul_scalar %s, %s : %s, !c", a, factor, type),
        s -> ring.of((limb, i) -> s.get(a).at(limb, i).multiply(scalar.get(limb))));
  }

  private void throughEntries(Block block, String type) {
    String a = pick(block, "!p");
    String b = pick(block, "!e");
    String left = op("polynomial.to_tensor %s : !p -> !t", a);
    String right = op("polynomial.to_tensor %s : !e -> !t", b);
    String sum =
        op("mod_arith.add %s, %s : !t", left, op("mod_arith.mul %s, %s : !t", left, right));
    define(
        block,
        type,
        op("polynomial.from_tensor %s : !t -> %s", sum, type),
        s -> ring.add(s.get(a), ring.pointwise(s.get(a), s.get(b))));
  }

  private void throughTensors(Block block, String type) {
    List<String> parts = List.of(pick(block, type), pick(block, type), pick(block, type));
    String name = binaryName();
    String tensor = "tensor<3x" + type + ">";
    String packed = op("tensor.from_elements %s : %s", String.join(", ", parts), tensor);
    String splat = op("tensor.splat %s : %s", parts.get(0), tensor);
    String mapped = op("polynomial.%s %s, %s : %s", name, packed, splat, tensor);
    boolean known = random.nextBoolean();
    define(
        block,
        type,
        op("tensor.extract %s[%s] : %s", mapped, known ? "%c1" : "%n", tensor),
        s -> meaning(name, type).apply(s.get(parts.get(known ? 1 : s.n())), s.get(parts.get(0))));
  }

  private void extend(Block block) {
    int limb = random.nextInt(ring.moduli().size());
    if (!ring.moduli().get(limb).testBit(0)) {
      return;
    }
    String a = pick(block, "!p");
    String one = "!rns.rns<!z" + limb + ">";
    String type =
        "!polynomial.polynomial<ring=<coefficientType=" + one + ", polynomialModulus=#f>>";
    String slice =
        op("polynomial.extract_slice %s {start = %s, size = 1} : !p -> %s", a, limb, type);
    // A dead op in the body keeps the lowering from seeing the bulk extension.
    String name = op("""
        polynomial.apply_coefficientwise(%s : %s) {
        ^body(%%x: %s, %%i: index): %s
          %%y = rns.convert_basis %%x {targetBasis = !c} : %3$s -> !c
          polynomial.yield %%y : !c
        } -> !p""", slice, type, one, random.nextInt(3) == 0 ? "arith.constant 0" : "");
    define(block, "!p", name, s -> ring.extend(s.get(a), limb));
  }

  private void shiftAndCall(Block block) {
    String a = pick(block, "!p");
    define(
        block,
        "!p",
        op("polynomial.monic_monomial_mul %s, %%n : (!p, index) -> !p", a),
        s -> ring.shift(s.get(a), s.n()));
    define(block, "!p", op("func.call @power(%s, %%n) : (!p, index) -> !p", a), s -> {
      Entries square = ring.multiply(s.get(a), s.get(a));
      return IntStream.range(0, s.n()).mapToObj(i -> square).reduce(s.get(a), ring::add);
    });
  }

  private void select(Block block, String type) {
    String a = pick(block, type);
    String b = pick(block, type);
    String open = op("polyring.declassify %s : %s", a, type);
    define(
        block,
        type,
        op("arith.select %%flag, %s, %s : %s", open, b, type),
        s -> s.get(s.flag() ? a : b));
  }

  private void loop(Block block, String type, int depth) {
    String initial = pick(block, type);
    String carried = "%v" + names++;
    boolean known = random.nextBoolean();
    String name = op(
        "scf.for %%v%s = %%c0 to %s step %%c1 iter_args(%s = %s) -> %s {",
        names++, known ? "%c2" : "%n", carried, initial, type);
    Block inner = block.inner();
    inner.of(type).add(carried);
    String yielded = region(inner, type, depth, "}");
    define(block, type, name, s -> {
      s.values().put(carried, s.get(initial));
      for (int trip = 0; trip < (known ? 2 : s.n()); trip++) {
        inner.run(s);
        s.values().put(carried, s.get(yielded));
      }
      return s.get(carried);
    });
  }

  private void branch(Block block, String type, int depth) {
    String name = op("scf.if %%flag -> %s {", type);
    Block then = block.inner();
    String first = region(then, type, depth, "} else {");
    Block otherwise = block.inner();
    String second = region(otherwise, type, depth, "}");
    define(block, type, name, s -> {
      (s.flag() ? then : otherwise).run(s);
      return s.get(s.flag() ? first : second);
    });
  }

  private String region(Block inner, String type, int depth, String end) {
    fill(inner, random.nextInt(6), depth + 1);
    String yielded = pick(inner, type);
    line("scf.yield %s : %s\n%s", yielded, type, end);
    return yielded;
  }
}
