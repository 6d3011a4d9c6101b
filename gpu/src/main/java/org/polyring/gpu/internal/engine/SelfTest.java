package org.polyring.gpu.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Prime;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.VulkanException;
import org.polyring.sampling.Sampler;

/** The only way to a {@link Card}: a device must first get a transform and a product right. */
public final class SelfTest {
  /** Quick to compile, and yet it changes layout through workgroup memory. */
  private static final int DEGREE = 32;

  private static final int POLYNOMIALS = 32;

  /** A pass of eight stages, as at N = 65536, over enough to fill a card. */
  private static final int TIMED_DEGREE = 512, TIMED_POLYNOMIALS = 4096;

  private static final int SAMPLES = 5, CALLS = 8, NARROW_BITS = 50;

  private SelfTest() {}

  /** The card with the fastest of the arithmetics that the driver compiles, and that pass. */
  public static Card fastestPassing(Gpu gpu, List<Arithmetic> candidates) {
    VulkanException failure = VulkanException.unavailable(gpu.name()
        + " failed the self-test: its results differ from the processor's; update its driver");
    List<Card> passing = new ArrayList<>();
    for (Arithmetic arithmetic : candidates) {
      var card = new Card(gpu, arithmetic);
      try {
        if ((!arithmetic.isInDoubles() || gpu.hasDoubles()) && passes(card)) {
          passing.add(card);
        }
      } catch (VulkanException e) {
        gpu.requireWorking();
        failure = e;
      }
    }
    if (passing.isEmpty()) {
      throw failure;
    }
    return passing.size() == 1 ? passing.get(0) : fastest(passing);
  }

  private static boolean passes(Card card) {
    Ring ring = Ring.rns(DEGREE, Parameters.modulusChain(DEGREE, Prime.MAX_BITS, NARROW_BITS));
    Sampler sampler = Sampler.of(new SplittableRandom(1));
    List<Poly> polys = new ArrayList<>();
    // The first polynomial has the largest residues.
    polys.add(ring.fromLongs(LongStream.generate(() -> -1).limit(DEGREE).toArray()));
    while (polys.size() < POLYNOMIALS) {
      polys.add(sampler.uniform(ring));
    }
    List<NttPoly> squares = Stream.generate(ring::zeroNtt).limit(POLYNOMIALS).toList();
    Storage x = card.allocate(Basis.of(ring), POLYNOMIALS, Purpose.CIPHERTEXTS);
    try {
      var batches = new Batches(card);
      x.upload(polys, null);
      batches.forward(x, x);
      batches.elementwise(Elementwise.MULTIPLY, List.of(x, x, x));
      x.download(squares, card.order(DEGREE));
    } finally {
      x.release();
    }
    return squares.equals(
        polys.stream().map(poly -> poly.multiply(poly).toNtt()).toList());
  }

  /** They take turns, so that a card that is still raising its clock favours none. */
  private static Card fastest(List<Card> cards) {
    Basis basis =
        Basis.of(Ring.rns(TIMED_DEGREE, Parameters.modulusChain(TIMED_DEGREE, NARROW_BITS)));
    long fitting = cards.get(0).gpu.limits().memoryBytes() / Long.BYTES / 2 / TIMED_DEGREE;
    Storage x = cards
        .get(0)
        .allocate(basis, (int) Math.min(TIMED_POLYNOMIALS, fitting), Purpose.CIPHERTEXTS);
    try {
      x.clear();
      Card best = cards.get(0);
      long least = Long.MAX_VALUE;
      for (int sample = 0; sample < SAMPLES; sample++) {
        for (Card card : cards) {
          long nanos = time(card, x);
          if (nanos < least) {
            best = card;
            least = nanos;
          }
        }
      }
      return best;
    } finally {
      x.release();
    }
  }

  private static long time(Card card, Storage x) {
    var batches = new Batches(card);
    long start = System.nanoTime();
    for (int i = 0; i < CALLS; i++) {
      batches.forward(x, x);
    }
    card.gpu.finish();
    return System.nanoTime() - start;
  }
}
