package org.polyring.circuits.internal.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.circuits.internal.graph.Graph;
import org.polyring.circuits.internal.lower.Unmet;
import org.polyring.circuits.internal.program.Plan;
import org.polyring.circuits.internal.program.Plan.Place;
import org.polyring.circuits.internal.program.Program;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.ckks.SlotNoise;

/**
 * Finds the quickest plan that keeps the errors. For each degree it takes the least scale at which the graph
 * can be lowered, and a few above; with bootstrapping also each depth that saves a bootstrap. The choice
 * depends on nothing of the machine. For one use.
 */
public final class Planner {
  /** A program on so many levels, for the noise of a scale. */
  private record Draft(int bits, int depth, Program program, List<Place> places) {
    long bootstraps() {
      return places.stream().filter(Place::bootstraps).count();
    }
  }

  private static final int LEAST_DEGREE = 1 << 12;
  private static final int BOOTSTRAP_DEGREE = 1 << 16;
  private static final int MAX_DEGREE = 1 << 17;

  /** A degree that cuts a vector into more chunks than this is not worth a try. */
  private static final int MAX_CHUNKS = 512;

  private static final int SIGN_DEGREE = 31;
  private static final List<Integer> SIGN_DEGREES = List.of(15, SIGN_DEGREE, 7);

  /** How many bits above the least scale are tried. Less noise can save a sign a level. */
  private static final int SPARE_BITS = 2;

  private static final int MAX_DEPTH = 64;
  private static final int USUAL_DEPTH = 11;
  private static final int MAX_BOOTSTRAPPED_DEPTH = 24;

  /** Unless the user names a heap, a plan that needs more than this must be much quicker for it. */
  private static final double AMPLE_HEAP = 0x1p32;

  private final Graph graph;
  private final Limits limits;

  private @Nullable Plan best;
  private double bestScore = Double.POSITIVE_INFINITY;

  /** What stood in the way, for the message: the first refusals, the shallowest program and the least heap. */
  private @Nullable Unmet unmet;

  private @Nullable Unmet unmetWithBootstraps;
  private @Nullable Program shallowest;
  private long leastHeap = Long.MAX_VALUE;

  private Planner(Graph graph, Limits limits) {
    this.graph = graph;
    this.limits = limits;
  }

  /** Throws an {@link IllegalArgumentException} with the cause and the remedy, if there is no plan. */
  public static Plan plan(Graph graph, Limits limits) {
    return new Planner(graph, limits).search();
  }

  private Plan search() {
    if (limits.insecureDegree() > 0) {
      searchLevelled(limits.insecureDegree());
      searchBootstrapped(limits.insecureDegree());
    } else {
      searchSecure();
    }
    if (best == null) {
      throw new IllegalArgumentException(refusal());
    }
    return best;
  }

  /** The second degree that serves can have much smaller keys than the first. The third cannot. */
  private void searchSecure() {
    for (int degree = LEAST_DEGREE;
        degree <= BOOTSTRAP_DEGREE && !hasPlanBelow(degree / 2);
        degree *= 2) {
      if (degree == BOOTSTRAP_DEGREE || graph.usefulSlots() <= (long) MAX_CHUNKS * degree / 2) {
        searchLevelled(degree);
      }
    }
    if (!hasPlanBelow(BOOTSTRAP_DEGREE)) {
      searchBootstrapped(BOOTSTRAP_DEGREE);
    }
    if (best == null) {
      searchLevelled(MAX_DEGREE);
      searchBootstrapped(MAX_DEGREE);
    }
  }

  private boolean hasPlanBelow(int degree) {
    return best != null && best.parameters().degree() < degree;
  }

  private void searchLevelled(int degree) {
    var family = new Family(limits, degree, graph.usefulSlots(), false);
    Program finest = finest(family);
    int depth = finest == null ? Integer.MAX_VALUE : Levels.depth(finest);
    if (finest != null && (shallowest == null || depth < Levels.depth(shallowest))) {
      shallowest = finest;
    }
    if (depth > maxDepth(MAX_DEPTH) || !family.mayHold(depth)) {
      return;
    }
    int least = leastScaleBits(family), toBeat = maxDepth(MAX_DEPTH) + 1;
    for (int bits = least; bits <= Family.MAX_SCALE_BITS && toBeat > depth; bits++) {
      // Only the user's limit on the depth is worth more than the spare bits.
      if (bits > least + SPARE_BITS && (best != null || limits.maxDepth() == 0)) {
        return;
      }
      Program program = lower(family, bits, SIGN_DEGREE);
      if (program != null && Levels.depth(program) < toBeat) {
        int own = Levels.depth(program);
        double score = offer(family, new Draft(bits, own, program, Levels.of(program, own)));
        toBeat = Double.isFinite(score) ? own : toBeat;
      }
    }
  }

  private void searchBootstrapped(int degree) {
    var family = new Family(limits, degree, graph.usefulSlots(), true);
    if (shallowest == null || finest(family) == null) {
      return;
    }
    int least = leastScaleBits(family);
    for (int bits = least; bits <= Math.min(least + SPARE_BITS, Family.MAX_SCALE_BITS); bits++) {
      // A larger scale has larger keys, so it must save a bootstrap.
      long toBeat = best == null || bits == least ? Long.MAX_VALUE : best.bootstraps();
      descend(
          family,
          drafts(family, bits).stream().filter(d -> d.bootstraps() < toBeat).toList());
    }
  }

  /**
   * A greater depth takes fewer bootstraps, but makes each slower and its keys larger. Parameters take a
   * while to make, so this starts where most plans end, and goes each way while the score falls.
   */
  private void descend(Family family, List<Draft> drafts) {
    int start = (int) drafts.stream().filter(draft -> draft.depth < USUAL_DEPTH).count();
    double lowest = Double.POSITIVE_INFINITY;
    for (int i = start - 1; i >= 0; i--) {
      double score = offer(family, drafts.get(i));
      if (score > lowest) {
        break;
      }
      lowest = score;
    }
    for (Draft draft : drafts.subList(start, drafts.size())) {
      double score = offer(family, draft);
      if (score >= lowest) {
        break;
      }
      lowest = score;
    }
  }

  /** By rising depth, each draft that takes fewer bootstraps than all before it. */
  private List<Draft> drafts(Family family, int bits) {
    List<Program> programs = SIGN_DEGREES.stream()
        .flatMap(signDegree -> Stream.ofNullable(lower(family, bits, signDegree)))
        .toList();
    List<Draft> drafts = new ArrayList<>();
    for (int levels = 1; levels <= maxDepth(MAX_BOOTSTRAPPED_DEPTH); levels++) {
      int depth = levels;
      long fewest =
          drafts.isEmpty() ? Long.MAX_VALUE : drafts.get(drafts.size() - 1).bootstraps();
      programs.stream()
          .filter(program -> Levels.deepestLine(program) <= depth)
          .map(program -> new Draft(bits, depth, program, Levels.of(program, depth)))
          .min(Comparator.comparingLong(Draft::bootstraps))
          .filter(draft -> draft.bootstraps() > 0 && draft.bootstraps() < fewest)
          .ifPresent(drafts::add);
    }
    return drafts;
  }

  private int maxDepth(int otherwise) {
    return limits.maxDepth() > 0 ? Math.min(otherwise, limits.maxDepth()) : otherwise;
  }

  /** The program at the largest scale. If there is none, the reason is kept for the message. */
  private @Nullable Program finest(Family family) {
    try {
      return family.exists()
          ? graph.lower(family.slots, family.noise(Family.MAX_SCALE_BITS), SIGN_DEGREE)
          : null;
    } catch (Unmet refusal) {
      if (family.bootstraps) {
        unmetWithBootstraps = unmetWithBootstraps == null ? refusal : unmetWithBootstraps;
      } else {
        unmet = unmet == null ? refusal : unmet;
      }
      return null;
    }
  }

  /** By bisection, for a family whose largest scale serves. */
  private int leastScaleBits(Family family) {
    int low = family.leastScaleBits(), high = Family.MAX_SCALE_BITS;
    while (low < high) {
      int middle = (low + high) / 2;
      if (lower(family, middle, SIGN_DEGREE) == null) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private @Nullable Program lower(Family family, int bits, int signDegree) {
    try {
      return graph.lower(family.slots, family.noise(bits), signDegree);
    } catch (Unmet refusal) {
      return null;
    }
  }

  /** Keeps the plan if it is the best so far. Returns its score, which is infinite where it cannot be. */
  private double offer(Family family, Draft draft) {
    int bits = draft.bits, depth = draft.depth;
    SlotNoise assumed = family.noise(bits);
    Optional<CkksParameters> found = family.parameters(bits, depth);
    for (int more = bits + 1; found.isPresent() && isNoisier(found.get(), assumed); more++) {
      found = more > Family.MAX_SCALE_BITS ? Optional.empty() : family.parameters(more, depth);
    }
    if (found.isEmpty()) {
      return Double.POSITIVE_INFINITY;
    }
    var plan = new Plan(found.get(), draft.program, draft.places);
    long heap = plan.heapBytes();
    leastHeap = Math.min(leastHeap, heap);
    if (limits.maxHeap() > 0 && heap > limits.maxHeap()) {
      return Double.POSITIVE_INFINITY;
    }
    double excess = limits.maxHeap() > 0 ? 1 : Math.max(1, heap / AMPLE_HEAP);
    // Primes above 50 bits run on slower kernels. Keys are made once, but every word of them takes
    // time.
    double score = (plan.work() * (found.get().scaleBits() >= 50 ? 1.5 : 1) + heap / 16.0)
        * StrictMath.pow(excess, 4);
    if (score < bestScore) {
      best = plan;
      bestScore = score;
    }
    return score;
  }

  private static boolean isNoisier(CkksParameters parameters, SlotNoise assumed) {
    SlotNoise actual = SlotNoise.of(parameters);
    return actual.rescale() > assumed.rescale() || actual.bootstrap() > assumed.bootstrap();
  }

  private String refusal() {
    if (shallowest == null) {
      return requireNonNull(unmet).reason();
    }
    String deep = "the circuit is %d products deep, which takes bootstraps"
        .formatted(Levels.depth(shallowest));
    String cause =
        "Most products are in %s: allow the outputs larger errors, or narrow the ranges before it"
            .formatted(Levels.deepestStep(shallowest));
    if (leastHeap < Long.MAX_VALUE) {
      return "the circuit takes a heap of %d MB, but maxHeap is %d MB. %s, or raise maxHeap"
          .formatted(leastHeap >> 20, limits.maxHeap() >> 20, cause);
    }
    if (unmetWithBootstraps != null) {
      return "%s. The noise is this large because %s".formatted(unmetWithBootstraps.reason(), deep);
    }
    String options = limits.securityBits() > 128
        ? ", or take 128-bit security"
        : limits.maxDepth() > 0 ? ", or raise maxDepth" : "";
    return "%s, but no parameters for them are precise and deep enough. %s%s"
        .formatted(deep, cause, options);
  }
}
