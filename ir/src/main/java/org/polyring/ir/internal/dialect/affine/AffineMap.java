package org.polyring.ir.internal.dialect.affine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.syntax.AttributeParser;

/** An {@code affine_map}: integer expressions in some dimensions and symbols. */
final class AffineMap {
  /** A function of the dimensions followed by the symbols. */
  private interface Expression {
    long at(long[] inputs);
  }

  private final int inputCount;
  private final List<Expression> results;

  private AffineMap(int inputCount, List<Expression> results) {
    this.inputCount = inputCount;
    this.results = results;
  }

  static AffineMap constant(long value) {
    return new AffineMap(0, List.of(inputs -> value));
  }

  static AffineMap identity() {
    return new AffineMap(1, List.of(inputs -> inputs[0]));
  }

  /** Reads {@code <(d0)[s0] -> (d0 + s0, 4)>}. */
  static AffineMap read(AttributeParser p, int offset) {
    Lexer in = p.in();
    var reader = new Reader(p, null);
    in.expect("<");
    in.expect("(");
    in.list(")", reader::input);
    if (in.accept("[")) {
      in.list("]", reader::input);
    }
    in.expect("->");
    in.expect("(");
    var results = new ArrayList<Expression>();
    in.list(")", () -> results.add(reader.result()));
    in.expect(">");
    return new AffineMap(reader.names.size(), results);
  }

  /** Reads {@code [%i + 1, symbol(%n)]}. Each use of a value is an input, which {@code value} reads. */
  static AffineMap readSubscripts(AttributeParser p, Runnable value) {
    var reader = new Reader(p, value);
    var results = new ArrayList<Expression>();
    p.in().expect("[");
    p.in().list("]", () -> results.add(reader.result()));
    return new AffineMap(reader.values, results);
  }

  /** Returns the map of one result alone. */
  AffineMap result(int i) {
    return new AffineMap(inputCount, List.of(results.get(i)));
  }

  int inputCount() {
    return inputCount;
  }

  int resultCount() {
    return results.size();
  }

  LongStream at(long[] inputs) {
    return results.stream().mapToLong(result -> result.at(inputs));
  }

  private static final class Reader {
    final Map<String, Integer> names = new HashMap<>();
    private final AttributeParser p;
    private final Lexer in;
    private final @Nullable Runnable value;
    private int values;
    private int operators;

    Reader(AttributeParser p, @Nullable Runnable value) {
      this.value = value;
      this.p = p;
      this.in = p.in();
    }

    void input() {
      if (names.putIfAbsent(in.peek(), names.size()) != null) {
        throw in.error("the map names " + in.describe() + " twice");
      }
      in.expect(Kind.WORD, "a name such as d0");
    }

    Expression result() {
      operators = 0;
      return sum();
    }

    private Expression sum() {
      Expression sum = product();
      while (in.at("+") || in.at("-")) {
        sum = combine(sum, this::product);
      }
      return sum;
    }

    private Expression product() {
      Expression product = factor();
      while (in.at("*") || in.at("mod") || in.at("floordiv") || in.at("ceildiv")) {
        product = combine(product, this::factor);
      }
      return product;
    }

    private Expression combine(Expression left, Supplier<Expression> operand) {
      if (++operators > Limits.MAX_NESTING) {
        throw in.error("the expression is past the limit of " + Limits.MAX_NESTING + " operators");
      }
      LongBinaryOperator operator =
          switch (in.peek()) {
            case "+" -> Long::sum;
            case "-" -> (a, b) -> a - b;
            case "*" -> (a, b) -> a * b;
            case "mod" -> (a, b) -> Math.floorMod(a, positive(b));
            case "floordiv" -> (a, b) -> Math.floorDiv(a, positive(b));
            default -> (a, b) -> -Math.floorDiv(-a, positive(b));
          };
      in.advance();
      Expression right = operand.get();
      return inputs -> operator.applyAsLong(left.at(inputs), right.at(inputs));
    }

    private static long positive(long divisor) {
      if (divisor <= 0) {
        throw new IllegalArgumentException("an affine map needs positive divisors");
      }
      return divisor;
    }

    private Expression factor() {
      if (in.accept("-")) {
        Expression negated = in.nested(this::factor);
        return inputs -> -negated.at(inputs);
      }
      if (in.accept("(")) {
        Expression inner = in.nested(this::sum);
        in.expect(")");
        return inner;
      }
      if (in.at(Kind.INTEGER)) {
        long literal = p.word();
        return inputs -> literal;
      }
      return value == null ? named() : operand(value);
    }

    private Expression operand(Runnable read) {
      boolean symbol = in.accept("symbol");
      if (symbol) {
        in.expect("(");
      }
      read.run();
      if (symbol) {
        in.expect(")");
      }
      int position = values++;
      return inputs -> inputs[position];
    }

    private Expression named() {
      Integer position = names.get(in.peek());
      if (position == null) {
        throw in.expected("an integer, or one of the map's dimensions or symbols");
      }
      in.advance();
      return inputs -> inputs[position];
    }
  }
}
