package org.polyring.ir;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A random cggi function of scalars, with its meaning in the clear. Every value is a result. */
abstract class RandomCggiProgram {
  /** A value's name and width, and how it follows from the values before it. */
  record Value(String name, int width, Function<List<BigInteger>, BigInteger> meaning) {
    String type() {
      return "!c" + width;
    }
  }

  final Random random;
  final List<Value> values = new ArrayList<>();
  private final StringBuilder body = new StringBuilder();
  private int parameterCount;
  private int clearCount;

  RandomCggiProgram(long seed) {
    random = new Random(seed);
  }

  final void parameter(int width) {
    int position = parameterCount++;
    values.add(new Value("%v" + position, width, known -> known.get(position)));
  }

  final Value add(String op, int width, Function<List<BigInteger>, BigInteger> meaning) {
    var value = new Value("%v" + values.size(), width, meaning);
    body.append("  " + value.name() + " = " + op + "\n");
    values.add(value);
    return value;
  }

  /** Adds an op whose result is no ciphertext, and returns its name. */
  final String clear(String op) {
    body.append("  %k" + clearCount + " = " + op + "\n");
    return "%k" + clearCount++;
  }

  final <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  final BigInteger of(Value value, List<BigInteger> known) {
    return known.get(Integer.parseInt(value.name().substring(2)));
  }

  static String names(List<Value> operands) {
    return operands.stream().map(Value::name).collect(joining(", "));
  }

  static String types(List<Value> operands) {
    return operands.stream().map(Value::type).collect(joining(", "));
  }

  final List<Value> parameters() {
    return values.subList(0, parameterCount);
  }

  final String text() {
    return Cggi.types(values.stream().mapToInt(Value::width).toArray())
        + "func.func @main(%s) -> (%s) {\n%s  return %s : %s\n}\n"
            .formatted(
                parameters().stream().map(x -> x.name() + ": " + x.type()).collect(joining(", ")),
                types(values),
                body,
                names(values),
                types(values));
  }

  /** Returns every value, as unsigned. */
  final List<BigInteger> evaluate(List<BigInteger> arguments) {
    var known = new ArrayList<>(arguments);
    IntStream.range(parameterCount, values.size())
        .forEach(i -> known.add(values.get(i).meaning().apply(known)));
    return known;
  }
}
