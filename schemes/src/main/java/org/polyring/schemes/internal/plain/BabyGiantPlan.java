package org.polyring.schemes.internal.plain;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Writes the step of each diagonal of a matrix as a giant step plus a baby step (Halevi and Shoup,
 * "Faster homomorphic linear transformations in HElib", 2018).
 *
 * <p>The giant steps are taken by Horner's rule, from the farthest group inwards, so evenly spaced
 * groups share one key for each direction.
 *
 * @param left the groups whose giant step is zero or more, farthest first
 * @param right the groups whose giant step is negative, farthest first
 */
public record BabyGiantPlan(List<Group> left, List<Group> right) {
  /** The diagonals {@code giant + baby}, for each of the baby steps. */
  public record Group(int giant, List<Integer> babies) {}

  // Relative costs. A baby step is one pass over a key; a giant step is a whole key switch.
  private static final double BABY = 1;
  private static final double GIANT = 3;
  private static final double KEY = 0.75;

  /** The cheapest plan for one or more distinct steps in [0, period), counting time and keys. */
  public static BabyGiantPlan of(Collection<Integer> steps, int period) {
    int unit = steps.stream().reduce(period, BabyGiantPlan::gcd);
    int[] unsigned = steps.stream().mapToInt(step -> step).sorted().toArray();
    int[] signed = Arrays.stream(unsigned)
        .map(step -> 2 * step > period ? step - period : step)
        .toArray();
    return Stream.iterate(unit, width -> width <= period, width -> 2 * width)
        .flatMap(width -> Stream.of(split(unsigned, width), split(signed, width)))
        .min(Comparator.comparingDouble(BabyGiantPlan::cost))
        .orElseThrow();
  }

  private static BabyGiantPlan split(int[] steps, int width) {
    var groups = new TreeMap<Integer, List<Integer>>();
    for (int step : steps) {
      int baby = Math.floorMod(step, width);
      groups.computeIfAbsent(step - baby, giant -> new ArrayList<>()).add(baby);
    }
    var left = new ArrayList<Group>();
    var right = new ArrayList<Group>();
    groups.tailMap(0, true).descendingMap().forEach((g, babies) -> left.add(new Group(g, babies)));
    groups.headMap(0).forEach((g, babies) -> right.add(new Group(g, babies)));
    return new BabyGiantPlan(left, right);
  }

  /** The left groups, and then the right ones. */
  public List<Group> groups() {
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  /** The baby steps, with 0 if a diagonal uses it. */
  public SortedSet<Integer> babySteps() {
    var steps = new TreeSet<Integer>();
    groups().forEach(group -> steps.addAll(group.babies));
    return steps;
  }

  /** The rotations that need a key. */
  public SortedSet<Integer> keySteps() {
    SortedSet<Integer> steps = babySteps();
    for (List<Group> side : List.of(left, right)) {
      for (int i = 0; i < side.size(); i++) {
        steps.add(stride(side, i));
      }
    }
    steps.remove(0);
    return steps;
  }

  /** The same as an array. */
  public int[] rotations() {
    return keySteps().stream().mapToInt(step -> step).toArray();
  }

  /** The rotation that follows group i of a side: to the next group, or home. */
  public static int stride(List<Group> side, int i) {
    return side.get(i).giant - (i + 1 < side.size() ? side.get(i + 1).giant : 0);
  }

  private double cost() {
    return BABY * babySteps().tailSet(1).size()
        + GIANT * groups().stream().filter(group -> group.giant != 0).count()
        + KEY * keySteps().size();
  }

  private static int gcd(int a, int b) {
    return BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).intValue();
  }
}
