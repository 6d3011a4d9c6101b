package org.polyring.rns;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.Lazy;
import org.polyring.internal.Limits;
import org.polyring.ntt.NttPrimes;

/**
 * The rings, rescales and key switches of every level of a scheme, each made once, on first use.
 *
 * <p>A level is a count of limbs: the ring of level L has the first L primes of Q. Immutable and
 * thread-safe.
 */
public final class ModulusChain {
  private final Ring special;
  private final int limbsPerDigit;
  private final @Nullable Ring plaintextRing;
  private final List<Lazy<Ring>> rings;
  private final List<Lazy<Rescale>> rescales;
  private final List<Lazy<KeySwitch>> switches;

  private ModulusChain(Ring top, Ring special, int limbsPerDigit, @Nullable Ring plaintextRing) {
    KeySwitch rounding = KeySwitch.unannounced(top, special, limbsPerDigit);
    KeySwitch plan = plaintextRing == null ? rounding : rounding.preserving(plaintextRing);
    int count = top.limbCount();
    this.special = special;
    this.limbsPerDigit = limbsPerDigit;
    this.plaintextRing = plaintextRing;
    rings = byLevel(count, limbs -> top.limbs(0, limbs));
    rescales = byLevel(count, limbs -> {
      Rescale rescale = Rescale.of(top.limbs(0, limbs), 1);
      return plaintextRing == null ? rescale : rescale.preserving(plaintextRing);
    });
    switches = byLevel(count, limbs -> limbs == count ? plan : plan.atLevel(limbs));
  }

  private static <T> List<Lazy<T>> byLevel(int count, IntFunction<T> maker) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(limbs -> new Lazy<>(() -> maker.apply(limbs)))
        .toList();
  }

  /** The chain below a ring, with the arguments of {@link KeySwitch#of}. */
  public static ModulusChain of(Ring top, Ring special, int limbsPerDigit) {
    return new ModulusChain(top, special, limbsPerDigit, null);
  }

  /** Starts to choose the primes of a chain modulo x^degree + 1, for a power of two. */
  public static Builder builder(int degree) {
    NttPrimes.find(degree, 2, 0); // Checks the degree.
    return new Builder(degree);
  }

  /** BGV's variant of this chain, whose plans are {@link Rescale#preserving preserving}. */
  public ModulusChain preserving(Ring plaintextRing) {
    return new ModulusChain(ring(limbCount()), special, limbsPerDigit, plaintextRing);
  }

  /** An equal chain whose rings and plans share their limbs with an executor. */
  public ModulusChain withExecutor(Executor executor) {
    return new ModulusChain(
        ring(limbCount()).withExecutor(executor),
        special.withExecutor(executor),
        limbsPerDigit,
        plaintextRing);
  }

  /** The top level. */
  public int limbCount() {
    return rings.size();
  }

  /** The ring modulo P. */
  public Ring special() {
    return special;
  }

  /** The ring of a level. */
  public Ring ring(int limbs) {
    return at(rings, limbs);
  }

  /** The division from a level, which is at least 2, to the one below. */
  public Rescale rescale(int limbs) {
    return at(rescales, limbs);
  }

  /** The key switch at a level. A key made with it serves the levels below too. */
  public KeySwitch keySwitch(int limbs) {
    return at(switches, limbs);
  }

  private <T> T at(List<Lazy<T>> levels, int limbs) {
    if (limbs < 1 || limbs > limbCount()) {
      throw new IllegalArgumentException(
          "limbs is %d, but must be from 1 to the chain's %d".formatted(limbs, limbCount()));
    }
    return levels.get(limbs - 1).get();
  }

  @Override
  public String toString() {
    return "ModulusChain of " + keySwitch(limbCount()).shape;
  }

  /**
   * Lists the primes of Q from the lowest level up, and those of P. No prime is chosen twice, nor
   * one that is given. Primes below 2^50 are the fastest. Not thread-safe.
   */
  public static final class Builder {
    private final int degree;
    private final List<Supplier<long[]>> parts = new ArrayList<>();
    private final List<Supplier<long[]>> specialParts = new ArrayList<>();
    private final Set<Long> given = new HashSet<>();
    private final Set<Long> taken = new HashSet<>();
    private int limbsPerDigit;

    private Builder(int degree) {
      this.degree = degree;
    }

    /** Appends these primes to Q. */
    public Builder primes(long... primes) {
      long[] copy = primes.clone();
      LongStream.of(copy).forEach(given::add);
      parts.add(() -> copy);
      return this;
    }

    /** Appends to Q the largest primes below 2^bits. */
    public Builder below(int bits, int count) {
      requireCount(count);
      parts.add(() -> largest(bits, count));
      return this;
    }

    /**
     * Appends to Q primes on both sides of the scale 2^scaleBits. From the top down, each is the one
     * that brings the square of the running scale closest to that again, so the scale does not drift
     * (Kim, Papadimitriou and Polyakov, 2022).
     */
    public Builder around(int scaleBits, int count) {
      requireCount(count);
      if (scaleBits < 2 || scaleBits > 61) {
        throw new IllegalArgumentException(
            "scaleBits is " + scaleBits + ", but must be from 2 to 61");
      }
      parts.add(() -> {
        long[] primes = new long[count];
        double target = Math.scalb(1.0, scaleBits), scale = target;
        for (int i = count - 1; i >= 0; i--) {
          primes[i] = nearest(scale * scale / target, scaleBits);
          scale = scale * scale / (double) primes[i];
        }
        return primes;
      });
      return this;
    }

    /** Appends to P the largest primes below 2^bits. They are chosen before those of Q. */
    public Builder special(int bits, int count) {
      requireCount(count);
      specialParts.add(() -> largest(bits, count));
      return this;
    }

    /** Sets the limbs in a digit. The default is the number in P. */
    public Builder limbsPerDigit(int limbs) {
      if (limbs < 1) {
        throw new IllegalArgumentException(
            "limbsPerDigit is " + limbs + ", but must be at least 1");
      }
      limbsPerDigit = limbs;
      return this;
    }

    /** The primes of Q that {@link #build} would choose, without the work of making their rings. */
    public long[] choosePrimes() {
      chooseSpecial();
      return choose(parts);
    }

    private long[] chooseSpecial() {
      taken.clear();
      taken.addAll(given);
      return choose(specialParts);
    }

    /** Chooses the primes. */
    public ModulusChain build() {
      long[] p = chooseSpecial(), q = choose(parts);
      if (p.length == 0 || q.length == 0) {
        throw new IllegalArgumentException(
            "a chain needs a prime in Q, from below, around or primes, and one in P, from special");
      }
      return of(
          Ring.rns(degree, q),
          Ring.rns(degree, p),
          limbsPerDigit > 0 ? limbsPerDigit : Math.min(p.length, q.length));
    }

    private static long[] choose(List<Supplier<long[]>> parts) {
      return parts.stream().flatMapToLong(part -> LongStream.of(part.get())).toArray();
    }

    private long[] largest(int bits, int count) {
      long[] primes = NttPrimes.find(
          degree, bits, count, 1, taken.stream().mapToLong(q -> q).toArray());
      LongStream.of(primes).forEach(taken::add);
      return primes;
    }

    /** Walks outwards from a value, within a factor of two of the scale. */
    private long nearest(double value, int scaleBits) {
      long step = 2L * degree,
          wanted = (long) value,
          least = 1L << (scaleBits - 1),
          most = 4 * least;
      long below = wanted - Math.floorMod(wanted - 1, step), above = below + step;
      while (below > least || above < most) {
        boolean down = above >= most || (below > least && wanted - below <= above - wanted);
        long candidate = down ? below : above;
        if (NttPrimes.isPrime(candidate) && taken.add(candidate)) {
          return candidate;
        }
        below -= down ? step : 0;
        above += down ? 0 : step;
      }
      throw new IllegalArgumentException(
          "too few primes near 2^%d are 1 mod %d; use a larger scale or a smaller degree"
              .formatted(scaleBits, step));
    }

    private static void requireCount(int count) {
      if (count < 0 || count > Limits.MAX_LIMBS) {
        throw new IllegalArgumentException(
            "count is %d, but must be from 0 to %d".formatted(count, Limits.MAX_LIMBS));
      }
    }
  }
}
