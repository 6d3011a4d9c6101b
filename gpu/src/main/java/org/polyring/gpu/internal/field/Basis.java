package org.polyring.gpu.internal.field;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;

/** The degree and the limbs of a polynomial on the device. A prime may come more than once. */
public final class Basis {
  private static final int MIN_DEGREE = 16, MAX_DEGREE = 1 << 17;

  private final int logDegree;
  private final List<Prime> primes;

  /** Each dispatch finds its tables by a basis. */
  private final int hash;

  private final boolean hasWidePrime;

  private Basis(int logDegree, List<Prime> primes) {
    this.logDegree = logDegree;
    this.primes = List.copyOf(primes);
    this.hash = 31 * primes.hashCode() + logDegree;
    this.hasWidePrime = primes.stream().anyMatch(Arithmetic::isWide);
  }

  /** Refuses a ring that the kernels do not serve. */
  public static Basis of(Ring ring) {
    if (!ring.hasNtt() || !ring.isNegacyclic()) {
      throw new IllegalArgumentException(("a device needs a negacyclic NTT, which %s lacks; give"
              + " Ring.rns a power of two and primes from NttPrimes.find")
          .formatted(ring));
    }
    if (ring.degree() < MIN_DEGREE || ring.degree() > MAX_DEGREE) {
      throw new IllegalArgumentException("the degree is %d, but a device takes %d to %d"
          .formatted(ring.degree(), MIN_DEGREE, MAX_DEGREE));
    }
    long[] moduli = ring.limbModuli(), roots = ring.roots();
    for (long q : moduli) {
      if (q >>> Prime.MAX_BITS != 0) {
        throw new IllegalArgumentException(
            "the modulus %d is too wide: a device takes primes of up to %d bits"
                .formatted(q, Prime.MAX_BITS));
      }
    }
    return new Basis(
        Integer.numberOfTrailingZeros(ring.degree()),
        IntStream.range(0, moduli.length)
            .mapToObj(i -> new Prime(moduli[i], roots[i]))
            .toList());
  }

  public int logDegree() {
    return logDegree;
  }

  public int degree() {
    return 1 << logDegree;
  }

  public List<Prime> primes() {
    return primes;
  }

  public boolean hasWidePrime() {
    return hasWidePrime;
  }

  public int limbs() {
    return primes.size();
  }

  /** The size of one polynomial. */
  public long words() {
    return (long) limbs() << logDegree;
  }

  public Basis limbs(int from, int to) {
    return new Basis(logDegree, primes.subList(from, to));
  }

  public Basis join(Basis other) {
    return new Basis(
        logDegree, Stream.concat(primes.stream(), other.primes.stream()).toList());
  }

  public BigInteger modulus() {
    return primes.stream().map(Prime::modulus).reduce(BigInteger.ONE, BigInteger::multiply);
  }

  /** A table with a record for each limb. */
  public long[] table(Function<Prime, long[]> record) {
    return primes.stream().map(record).flatMapToLong(LongStream::of).toArray();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Basis that
            && hash == that.hash
            && logDegree == that.logDegree
            && primes.equals(that.primes));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
