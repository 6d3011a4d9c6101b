package org.polyring.ir.internal.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Attributes.Longs;

/**
 * One operation in a program. The parser fills its lists and then seals it.
 *
 * <p>An accessor that finds the wrong kind of type or attribute throws an {@link
 * IllegalArgumentException} that says so. Verifiers rely on that, and their caller adds the place.
 */
public final class Op {
  private List<Value> operands = new ArrayList<>(2);
  private List<Integer> operandOffsets = new ArrayList<>(2);
  private List<ValueType> resultTypes = new ArrayList<>(1);
  private List<Value> results = new ArrayList<>(1);
  private List<Region> regions = new ArrayList<>();
  private Map<String, Object> attributes = new HashMap<>(2);
  private final Map<String, Op> symbols;
  private final OpKind kind;
  private final int offset;
  private final @Nullable Op parent;

  public Op(OpKind kind, int offset, @Nullable Op parent) {
    this.kind = kind;
    this.offset = offset;
    this.parent = parent;
    this.symbols = parent == null || is(OpKind.MODULE) ? new HashMap<>() : parent.symbols;
  }

  /** Ends parsing. The immutable lists are also less than half the size, which a long program feels. */
  public void seal() {
    operands = List.copyOf(operands);
    operandOffsets = List.of();
    resultTypes = List.copyOf(resultTypes);
    results = List.copyOf(results);
    regions = List.copyOf(regions);
    attributes = Map.copyOf(attributes);
  }

  public OpKind kind() {
    return kind;
  }

  public String name() {
    return kind.name();
  }

  public boolean is(String name) {
    return kind.name().equals(name);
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

  /** Makes this op the definition of its symbol, unless an earlier one is. */
  public void defineSymbol() {
    if (attributes.get("sym_name") instanceof String symbol) {
      parent().symbols.putIfAbsent(symbol, this);
    }
  }

  /** Returns where each operand is used, until the op is sealed. */
  public List<Integer> operandOffsets() {
    return operandOffsets;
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

  public List<ValueType> operandTypes() {
    return operands.stream().map(Value::type).toList();
  }

  public List<ValueType> resultTypes() {
    return resultTypes;
  }

  /** Returns the type of an operand. */
  public ValueType type(int operand) {
    require(operand < operands.size(), "needs at least %s operands", operand + 1);
    return operands.get(operand).type();
  }

  /** Returns the type of the first result. */
  public ValueType resultType() {
    return resultTypes.get(0);
  }

  public Map<String, Object> attributes() {
    return attributes;
  }

  public boolean has(String attribute) {
    return attributes.containsKey(attribute);
  }

  public <T> T attribute(String name, Class<T> due, String description) {
    Object value = attributes.get(name);
    require(due.isInstance(value), "needs the attribute '%s' to be %s", name, description);
    return due.cast(Objects.requireNonNull(value));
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

  /** Returns an array of integers of at most 64 bits, in either of its spellings. */
  public List<Long> longs(String attribute) {
    if (attributes.get(attribute) instanceof Longs longs) {
      return longs.values();
    }
    var values = new ArrayList<Long>();
    for (IntegerLiteral item : items(attribute, IntegerLiteral.class, "an array of integers")) {
      require(item.signed().bitLength() < Long.SIZE, "needs '%s' to fit in 64 bits", attribute);
      values.add(item.signed().longValue());
    }
    return values;
  }

  public <T> List<T> items(String attribute, Class<T> due, String description) {
    List<Object> items = attribute(attribute, Items.class, description).values();
    require(
        items.stream().allMatch(due::isInstance),
        "needs the attribute '%s' to be %s",
        attribute,
        description);
    return items.stream().map(due::cast).toList();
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
    Object[] quoted = Arrays.stream(arguments).map(Messages::brief).toArray();
    return new IllegalArgumentException("'" + name() + "' " + format.formatted(quoted));
  }

  /** Requires a type or a list of types to be the one that is due. */
  public void requireType(String what, Object found, Object due) {
    if (found instanceof List<?> given
        && due instanceof List<?> wanted
        && given.size() == wanted.size()
        && given.size() > 1) {
      // Quoting the whole lists could cut out the one type that differs.
      for (int i = 0; i < given.size(); i++) {
        require(
            given.get(i).equals(wanted.get(i)),
            "needs %s to be %s at position %s, but found %s",
            what,
            wanted.get(i),
            i,
            given.get(i));
      }
    }
    require(found.equals(due), "needs %s to be %s, but found %s", what, due, found);
  }

  /** Requires all operands and results to have one type, and returns it. */
  public ValueType sameType() {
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
  public void requireYields(List<ValueType> due) {
    for (Region region : regions) {
      if (!region.ops().isEmpty() && region.last().name().equals(kind.terminator())) {
        requireType("what its region yields", region.last().operandTypes(), due);
      }
    }
  }

  public RankedTensorType tensor(ValueType type) {
    return as(
        type,
        RankedTensorType.class,
        type instanceof DynamicTensorType ? "a tensor of static shape" : "a tensor");
  }

  public PolynomialType polynomial(ValueType type) {
    return as(type, PolynomialType.class, "a polynomial");
  }

  public <T extends ValueType> T as(ValueType type, Class<T> due, String description) {
    require(due.isInstance(type), "needs %s, but found %s", description, type);
    return due.cast(type);
  }

  /** Returns the kind of a scalar, or of a tensor's elements. */
  public <T> T scalars(ValueType type, Class<T> due, String description) {
    Object found = Types.kind(type);
    require(due.isInstance(found), "needs %s, but found %s", description, type);
    return due.cast(Objects.requireNonNull(found));
  }
}
