package org.polyring.schemes.internal.circuit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A polynomial as a constant, plus multiples of powers, plus products of powers with smaller trees:
 * Paterson and Stockmeyer's method at the least depth (Bossuat, Mouchet, Troncoso-Pastoriza and
 * Hubaux, 2021). Power j is x^j or the Chebyshev polynomial T_j.
 *
 * <p>A product by a coefficient counts as one level. A tree of depth d uses powers up to 2^(d-1)
 * and quotients of depth d - 1, so its whole sum needs one relinearization and one rescale.
 *
 * @param <C> the type of a coefficient
 */
public record PowerTree<C>(C constant, List<Term<C>> terms, List<Product<C>> products) {
  /** A coefficient times a power. */
  public record Term<C>(C coefficient, int power) {}

  /** A polynomial times a power. */
  public record Product<C>(PowerTree<C> quotient, int power) {}

  /** The highest degree that is evaluated. */
  public static final int MAX_DEGREE = 4095;

  // Costs, as fractions of a key switch.
  private static final double RESCALE = 0.3;
  private static final double TENSOR = 0.08;

  /** The levels that a polynomial of this degree takes. */
  public static int depth(int degree) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(degree, 1));
  }

  /** The levels that power j takes. */
  public static int powerDepth(int j) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(j - 1);
  }

  /** The larger of the two powers whose product gives power j, for j from 2. */
  public static int largerFactor(int j) {
    return Integer.highestOneBit(j - 1);
  }

  /**
   * The cheapest tree of the least depth.
   *
   * @param divide takes a polynomial of degree below 2k, and k, to the k coefficients of its
   *     remainder by power k, followed by those of the quotient
   */
  public static <C> PowerTree<C> of(
      List<C> coefficients, Predicate<C> isZero, BiFunction<List<C>, Integer, List<C>> divide) {
    int depth = depth(coefficients.size() - 1);
    return Stream.iterate(2, babies -> babies <= 1 << depth, babies -> 2 * babies)
        .map(babies -> new Splitter<>(babies, isZero, divide).split(coefficients, depth))
        .min(Comparator.comparingDouble(PowerTree::cost))
        .orElseThrow();
  }

  private record Splitter<C>(
      int babies, Predicate<C> isZero, BiFunction<List<C>, Integer, List<C>> divide) {
    PowerTree<C> split(List<C> coefficients, int depth) {
      var terms = new ArrayList<Term<C>>();
      var products = new ArrayList<Product<C>>();
      List<C> rest = coefficients;
      for (int degree = rest.size() - 1; degree > 0; degree = rest.size() - 1) {
        int giant = Integer.highestOneBit(degree);
        if (isZero.test(rest.get(degree))) {
          rest = rest.subList(0, degree);
        } else if (degree == giant || (degree < babies && powerDepth(degree) < depth)) {
          terms.add(new Term<>(rest.get(degree), degree));
          rest = rest.subList(0, degree);
        } else {
          List<C> divided = divide.apply(rest, giant);
          products.add(new Product<>(split(divided.subList(giant, degree + 1), depth - 1), giant));
          rest = divided.subList(0, giant);
        }
      }
      return new PowerTree<>(rest.get(0), terms, products);
    }
  }

  public boolean isConstant() {
    return terms.isEmpty() && products.isEmpty();
  }

  /** The powers that this tree and its quotients multiply by. */
  public SortedSet<Integer> powers() {
    var powers = new TreeSet<Integer>();
    terms.forEach(term -> powers.add(term.power));
    for (Product<C> product : products) {
      powers.add(product.power);
      powers.addAll(product.quotient.powers());
    }
    return powers;
  }

  private double cost() {
    var powers = new HashSet<Integer>();
    return sumCost(powers) + (1 + TENSOR) * powers.size();
  }

  private double sumCost(Set<Integer> powers) {
    double cost = products.isEmpty() ? RESCALE : 1;
    terms.forEach(term -> need(term.power, powers));
    for (Product<C> product : products) {
      need(product.power, powers);
      cost += TENSOR + product.quotient.sumCost(powers);
    }
    return cost;
  }

  private static void need(int j, Set<Integer> powers) {
    if (j > 1 && powers.add(j)) {
      int larger = largerFactor(j);
      need(larger, powers);
      need(j - larger, powers);
      need(2 * larger - j, powers);
    }
  }
}
