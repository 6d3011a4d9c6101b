package org.polyring.schemes.internal.algebra;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.internal.engine.Combination;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Scalar;
import org.polyring.schemes.internal.rules.Shape;

/**
 * A sum at one level and one scale, which the engine takes in one piece. Terms above the level are
 * dropped to it. A number is encoded at whatever scale makes its term meet the sum's, so no scale is
 * ever approximated. The rules learn the value of a plain {@link Number}. For one use.
 */
public final class Sum {
  private final Arithmetic on;
  private final Rules rules;
  private final List<Combination.Product> products = new ArrayList<>();
  private final List<Combination.Multiple> multiples = new ArrayList<>();
  private final List<Scalar> constants = new ArrayList<>();
  private Shape shape;

  Sum(Arithmetic on, int level, double scale) {
    this.on = on;
    this.rules = on.rules;
    this.shape = rules.zero(level, scale);
  }

  /** Adds a·b. The product of their scales must be the sum's. */
  public Sum plusProduct(Value a, Value b) {
    Value x = on.dropTo(a, shape.level()), y = on.dropTo(b, shape.level());
    shape = rules.sum(
        shape, x.equals(y) ? rules.square(x.shape()) : rules.product(x.shape(), y.shape()));
    products.add(new Combination.Product(x.body(), y.body()));
    return this;
  }

  /** Adds c·a, whatever the scale of a. */
  public Sum plus(Number c, Value a) {
    return plus(rules.factor(c, rules.ratio(shape.scale(), a.scale())), a);
  }

  /** Adds c·a. The product of their scales must be the sum's. */
  public Sum plus(Scalar c, Value a) {
    Value x = on.dropTo(a, shape.level());
    shape = rules.sum(shape, rules.product(x.shape(), c));
    multiples.add(new Combination.Multiple(c, x.body()));
    return this;
  }

  /** Adds c to every slot. */
  public Sum plus(Number c) {
    return c.doubleValue() == 0 ? this : plus(rules.term(c, shape.level(), shape.scale()));
  }

  /** Adds c, which is encoded as a term, to every slot. */
  public Sum plus(Scalar c) {
    shape = rules.sum(shape, c);
    constants.add(c);
    return this;
  }

  Shape shape() {
    return shape;
  }

  /** The sum as it stands. */
  public Value value() {
    return on.combine(
        shape, new Combination(shape.level(), shape.size(), products, multiples, constants));
  }

  /** The sum with two polynomials, divided down to a level no higher. */
  public Value at(int level) {
    Scope scope = on.scope();
    return scope.keep(on.relinearize(value(), level));
  }
}
