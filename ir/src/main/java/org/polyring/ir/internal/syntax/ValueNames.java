package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.Value;

/** Reads the names of values, such as {@code %0}, and knows which are in scope. */
final class ValueNames {
  /** A name on the left of an op, and how many results it stands for. */
  record Binding(String name, int count, int offset) {}

  private final Lexer in;
  private final AttributeParser attributes;
  private Map<String, List<Value>> visible = new HashMap<>();
  private List<String> namesInRegion = new ArrayList<>();
  private int valueCount = 1;

  ValueNames(Lexer in, AttributeParser attributes) {
    this.in = in;
    this.attributes = attributes;
  }

  /** Reads {@code %a} or {@code %a#1}, and returns the value that it names. */
  Value use() {
    int offset = in.offset();
    String name = in.expect(Kind.VALUE, "a value such as %0");
    List<Value> values = visible.get(name);
    if (values == null) {
      throw in.error(offset, name + " is not defined here");
    }
    BigInteger index = BigInteger.ZERO;
    if (in.at(Kind.ATTRIBUTE) && Character.isDigit(in.peek().charAt(1))) {
      in.resume(in.offset() + 1);
      index = in.integer();
    }
    if (index.compareTo(BigInteger.valueOf(values.size())) >= 0) {
      throw in.error(offset, name + " has only " + values.size() + " results");
    }
    return values.get(index.intValue());
  }

  /** Reads a region of an op. The names that it defines end with it. */
  Region within(Op op, Supplier<Region> reader) {
    Map<String, List<Value>> outerValues = visible;
    List<String> outerNames = namesInRegion;
    visible = op.kind().isolated() ? new HashMap<>() : visible;
    namesInRegion = new ArrayList<>();
    Region region = reader.get();
    namesInRegion.forEach(visible::remove);
    visible = outerValues;
    namesInRegion = outerNames;
    return region;
  }

  /** Reads the {@code %a, %b:2 =} before an op, if it is there. */
  List<Binding> bindings() {
    if (!in.at(Kind.VALUE)) {
      return List.of();
    }
    var bindings = new ArrayList<Binding>();
    do {
      int offset = in.offset();
      String name = in.expect(Kind.VALUE, "a name such as %0");
      long count = in.accept(":") ? attributes.word() : 1;
      if (count < 1 || count > Integer.MAX_VALUE) {
        throw in.error(offset, "the count of results must be a positive int");
      }
      bindings.add(new Binding(name, (int) count, offset));
    } while (in.accept(","));
    in.expect("=");
    return bindings;
  }

  /** Makes the op's results, and defines their names. */
  void bind(Op op, List<Binding> bindings) {
    long named = 0;
    for (Binding binding : bindings) {
      named += binding.count();
    }
    if (bindings.isEmpty()) {
      op.resultTypes()
          .forEach(type -> op.results().add(new Value("the result", type, op.offset())));
    } else if (named != op.resultTypes().size()) {
      throw in.error(
          bindings.get(0).offset(),
          "'%s' has %s results, but %s are named"
              .formatted(op.name(), op.resultTypes().size(), named));
    }
    for (Binding binding : bindings) {
      var values = new Value[binding.count()];
      for (int i = 0; i < values.length; i++) {
        String name = values.length == 1 ? binding.name() : binding.name() + "#" + i;
        values[i] =
            new Value(name, op.resultTypes().get(op.results().size() + i), binding.offset());
      }
      Collections.addAll(op.results(), values);
      define(binding.name(), List.of(values), binding.offset());
    }
  }

  /** Defines an argument of the current region. */
  void define(Value argument) {
    define(argument.name(), List.of(argument), argument.offset());
  }

  private void define(String name, List<Value> values, int offset) {
    values.forEach(value -> value.setNumber(valueCount++));
    if (visible.putIfAbsent(name, values) != null) {
      throw in.error(offset, name + " is already defined");
    }
    namesInRegion.add(name);
  }
}
