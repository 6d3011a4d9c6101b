package org.polyring.ir.internal.syntax;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.value.Types;

/**
 * One operation in a program. The parser fills it in, and nothing changes it afterwards.
 *
 * <p>An accessor that finds the wrong kind of type or attribute throws an {@link
 * IllegalArgumentException} that says so. Verifiers rely on that, and their caller adds the place.
 */
public final class Op {
  List<Value> operands = new ArrayList<>(2);
  List<Integer> operandOffsets = new ArrayList<>(2);
  List<Type> resultTypes = new ArrayList<>(1);
  List<Value> results = new ArrayList<>(1);
  List<Region> regions = new ArrayList<>();
  Map<String, Object> attributes = new HashMap<>(2);
  final Map<String, Op> symbols;
  private final OpDef def;
  private final int offset;
  private final @Nullable Op parent;

  Op(OpDef def, int offset, @Nullable Op parent) {
    this.def = def;
    this.offset = offset;
    this.parent = parent;
    this.symbols = parent == null || is(OpDef.MODULE) ? new HashMap<>() : parent.symbols;
  }

  /** Ends parsing. The immutable lists are also less than half the size, which a long program feels. */
  void seal() {
    operands = List.copyOf(operands);
    operandOffsets = List.of();
    resultTypes = List.copyOf(resultTypes);
    results = List.copyOf(results);
    regions = List.copyOf(regions);
    attributes = Map.copyOf(attributes);
  }

  public OpDef def() {
    return def;
  }

  public boolean is(String name) {
    return def.name().equals(name);
  }

  /** Returns where the op's name stands in the text. */
  public int offset() {
    return offset;
  }

  public boolean hasParent() {
    return parent != null;
  }

  /** Returns the op that holds this one; only the outermost module has none. */
  public Op parent() {
    return Objects.requireNonNull(parent);
  }

  /** Returns the first definition of a symbol in the nearest module, or null. */
  public @Nullable Op lookup(String symbol) {
    return symbols.get(symbol);
  }

  public List<Value> operands() {
    return operands;
  }

  public List<Value> results() {
    return results;
  }

  public List<Region> regions() {
    return regions;
  }

  public Region region(int i) {
    return regions.get(i);
  }

  public List<Type> operandTypes() {
    return operands.stream().map(Value::type).toList();
  }

  public List<Type> resultTypes() {
    return resultTypes;
  }

  /** Returns the type of an operand. */
  public Type type(int operand) {
    require(operand < operands.size(), "needs at least %s operands", operand + 1);
    return operands.get(operand).type();
  }

  /** Returns the type of the first result. */
  public Type resultType() {
    return resultTypes.get(0);
  }

  public Map<String, Object> attributes() {
    return attributes;
  }

  public boolean has(String attribute) {
    return attributes.containsKey(attribute);
  }

  public <T> T attribute(String name, Class<T> kind, String description) {
    Object value = attributes.get(name);
    require(kind.isInstance(value), "needs the attribute '%s' to be %s", name, description);
    return kind.cast(Objects.requireNonNull(value));
  }

  public BigInteger integer(String attribute) {
    return attribute(attribute, IntegerLiteral.class, "an integer").signed();
  }

  /** Returns an integer attribute that must lie in [0, max]. */
  public int position(String attribute, int max) {
    BigInteger value = integer(attribute);
    require(
        value.signum() >= 0 && value.compareTo(BigInteger.valueOf(max)) <= 0,
        "needs '%s' to be from 0 to %s, but it is %s",
        attribute,
        max,
        value);
    return value.intValue();
  }

  /** Returns an attribute that is a float or an integer. */
  public double number(String attribute) {
    return attributes.get(attribute) instanceof IntegerLiteral whole
        ? whole.value().doubleValue()
        : attribute(attribute, Attributes.FloatLiteral.class, "a number").value();
  }

  public String string(String attribute) {
    return attribute(attribute, String.class, "a string");
  }

  /** Refuses the op unless a condition holds. The text continues "'dialect.op' ...". */
  public void require(boolean condition, String format, Object... arguments) {
    if (!condition) {
      throw refusal(format, arguments);
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a new dependency.
  public IllegalArgumentException refusal(String format, Object... arguments) {
    return new IllegalArgumentException("'" + def.name() + "' " + format.formatted(arguments));
  }

  /** Requires a type or a list of types to be the one that is due. */
  public void requireType(String what, Object found, Object due) {
    require(found.equals(due), "needs %s to be %s, but found %s", what, due, found);
  }

  /** Requires all operands and results to have one type, and returns it. */
  public Type sameType() {
    operands.forEach(operand -> requireType("each operand", operand.type(), resultType()));
    resultTypes.forEach(type -> requireType("each result", type, resultType()));
    return resultType();
  }

  /** Requires the first operand and the result to be scalars, or tensors of one shape. */
  public void requireSameShape() {
    require(
        Types.sameShape(type(0), resultType()),
        "needs one shape for operand and result, but found %s and %s",
        type(0),
        resultType());
  }

  /** Requires each region's terminator to yield the given types. MLIR blames this op for that. */
  public void requireYields(List<Type> due) {
    for (Region region : regions) {
      if (!region.ops().isEmpty() && region.last().def.name().equals(def.terminator)) {
        requireType("what its region yields", region.last().operandTypes(), due);
      }
    }
  }

  public TensorType tensor(Type type) {
    return as(type, TensorType.class, "a tensor");
  }

  public Type.Polynomial polynomial(Type type) {
    return as(type, Type.Polynomial.class, "a polynomial");
  }

  public <T extends Type> T as(Type type, Class<T> kind, String description) {
    require(kind.isInstance(type), "needs %s, but found %s", description, type);
    return kind.cast(type);
  }

  /** Returns the kind of a scalar, or of a tensor's elements. */
  public <T> T scalars(Type type, Class<T> kind, String description) {
    Object found = Types.kind(type);
    require(kind.isInstance(found), "needs %s, but found %s", description, type);
    return kind.cast(Objects.requireNonNull(found));
  }
}
