package org.polyring.schemes;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.encoding.Rotations;
import org.polyring.schemes.internal.Checks;

/**
 * The evaluation keys that a computation needs. Join requests with {@link #and}, and hand the
 * result to {@link SecretKey#evaluationKeys}. Immutable.
 */
public final class KeyRequest {
  /** Stands for the relinearization key among Galois elements. */
  private static final int RELINEARIZATION = 1;

  private static final int FRESH = -1;
  private static final int MAX_LEVEL = 127;

  private enum Kind {
    MULTIPLICATION,
    ROTATION,
    CONJUGATION,
    AUTOMORPHISM,
    SUMS,
    BOOTSTRAPPING
  }

  private record Need(Kind kind, int argument, int level) {}

  private final Set<Need> needs;

  private KeyRequest(Stream<Need> needs) {
    this.needs = new LinkedHashSet<>(needs.toList());
  }

  private static KeyRequest of(Kind kind, int... arguments) {
    return new KeyRequest(Arrays.stream(arguments).mapToObj(a -> new Need(kind, a, FRESH)));
  }

  /** No keys. */
  public static KeyRequest none() {
    return new KeyRequest(Stream.empty());
  }

  /** The relinearization key, for products of two ciphertexts. */
  public static KeyRequest multiplication() {
    return of(Kind.MULTIPLICATION, 0);
  }

  /** A key for each step. A positive step rotates left, a negative one right, and 0 needs no key. */
  public static KeyRequest rotations(int... steps) {
    return of(Kind.ROTATION, steps);
  }

  /** The key that conjugates complex slots, and swaps the two rows of integer slots. */
  public static KeyRequest conjugation() {
    return of(Kind.CONJUGATION, 0);
  }

  /** A key for the substitution of X^g for X, for each odd g. */
  public static KeyRequest automorphisms(int... elements) {
    Arrays.stream(elements).forEach(KeyRequest::requireOdd);
    return of(Kind.AUTOMORPHISM, elements);
  }

  /** The keys for sums and inner products over all slots. */
  public static KeyRequest sums() {
    return of(Kind.SUMS, 0);
  }

  /** The keys for sums over a power of two of neighbouring slots. */
  public static KeyRequest sums(int width) {
    return of(Kind.SUMS, Checks.powerOfTwo("width", width, 1, 1 << 30));
  }

  /** The keys for bootstrapping, under parameters that were built for it. */
  public static KeyRequest bootstrapping() {
    return of(Kind.BOOTSTRAPPING, 0);
  }

  /** The keys of both requests. */
  public KeyRequest and(KeyRequest other) {
    return new KeyRequest(Stream.concat(needs.stream(), other.needs.stream()));
  }

  /**
   * The same keys for ciphertexts up to this level, in place of the level of a fresh one. Keys for
   * lower levels are smaller, and quicker to make.
   */
  public KeyRequest atLevel(int level) {
    Checks.range("level", level, 0, MAX_LEVEL);
    return new KeyRequest(needs.stream().map(need -> new Need(need.kind, need.argument, level)));
  }

  /** Whether this includes {@link #bootstrapping}. */
  public boolean hasBootstrapping() {
    return needs.stream().anyMatch(need -> need.kind == Kind.BOOTSTRAPPING);
  }

  /**
   * The level of each key under some parameters, by Galois element, where 1 stands for the
   * relinearization key. It leaves out the keys that only {@link #bootstrapping} asks for.
   */
  public SortedMap<Integer, Integer> levels(RlweParameters parameters) {
    SortedMap<Integer, Integer> levels = new TreeMap<>();
    for (Need need : needs) {
      int level = need.level == FRESH ? parameters.freshLevel() : need.level;
      Checks.range("the level of a key", level, 0, parameters.topLevel());
      if (need.kind == Kind.MULTIPLICATION) {
        levels.merge(RELINEARIZATION, level, Math::max);
      }
      elements(need, parameters)
          .filter(g -> g != 1)
          .forEach(g -> levels.merge(g, level, Math::max));
    }
    return levels;
  }

  private static IntStream elements(Need need, RlweParameters parameters) {
    return switch (need.kind) {
      case MULTIPLICATION, BOOTSTRAPPING -> IntStream.empty();
      case ROTATION -> IntStream.of(parameters.rotations().element(need.argument));
      case CONJUGATION -> IntStream.of(parameters.rotations().conjugation());
      case AUTOMORPHISM -> IntStream.of(Math.floorMod(need.argument, 2 * parameters.degree()));
      case SUMS ->
        sumElements(need.argument == 0 ? parameters.slotCount() : need.argument, parameters);
    };
  }

  /** The automorphisms whose repeated sums add up so many neighbouring slots. */
  private static IntStream sumElements(int width, RlweParameters parameters) {
    Checks.powerOfTwo("width", width, 1, parameters.slotCount());
    Rotations rotations = parameters.rotations();
    return IntStream.iterate(1, step -> step < width, step -> 2 * step)
        .map(step ->
            step < parameters.rowLength() ? rotations.element(step) : rotations.conjugation());
  }

  private static void requireOdd(int g) {
    if (g % 2 == 0) {
      throw new IllegalArgumentException("the Galois element is " + g + ", but must be odd");
    }
  }

  /** The calls that make this request. */
  @Override
  public String toString() {
    List<String> calls = needs.stream().map(KeyRequest::call).toList();
    return calls.isEmpty() ? "none()" : String.join(" and ", calls);
  }

  private static String call(Need need) {
    String call =
        switch (need.kind) {
          case MULTIPLICATION -> "multiplication()";
          case ROTATION -> "rotations(" + need.argument + ")";
          case CONJUGATION -> "conjugation()";
          case AUTOMORPHISM -> "automorphisms(" + need.argument + ")";
          case SUMS -> need.argument == 0 ? "sums()" : "sums(" + need.argument + ")";
          case BOOTSTRAPPING -> "bootstrapping()";
        };
    return need.level == FRESH ? call : call + ".atLevel(" + need.level + ")";
  }
}
