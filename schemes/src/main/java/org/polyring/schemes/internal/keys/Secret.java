package org.polyring.schemes.internal.keys;

import java.util.Arrays;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;

/** A ternary polynomial that is wiped when it is closed, and never while it is in use. Thread-safe. */
public final class Secret implements AutoCloseable {
  private final long[] coefficients;

  /** Modulo Q·P. */
  private final NttPoly evaluations;

  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private boolean closed;

  /** Takes over the coefficients. */
  Secret(Chain chain, long[] coefficients) {
    this.coefficients = coefficients;
    evaluations =
        Encryption.consume(chain.keySwitch(chain.topLevel()).keyRing().fromLongs(coefficients));
  }

  public static Secret draw(Chain chain, Sampler sampler) {
    return new Secret(chain, sampler.sample(NoiseModel.SECRET, chain.degree()));
  }

  /** Does some work with a view of the secret in a ring with some of the primes. */
  public <T> T in(Ring ring, Function<NttPoly, T> work) {
    return whileOpen(() -> work.apply(evaluations.restrict(ring)));
  }

  /** Does some work with the coefficients themselves. */
  public <T> T withCoefficients(Function<long[], T> work) {
    return whileOpen(() -> work.apply(coefficients));
  }

  void requireOpen() {
    whileOpen(() -> true);
  }

  private <T> T whileOpen(Supplier<T> work) {
    lock.readLock().lock();
    try {
      if (closed) {
        throw new IllegalStateException("the secret key is closed");
      }
      return work.get();
    } finally {
      lock.readLock().unlock();
    }
  }

  @Override
  public void close() {
    lock.writeLock().lock();
    try {
      closed = true;
      Arrays.fill(coefficients, 0);
      evaluations.wipe();
    } finally {
      lock.writeLock().unlock();
    }
    Ring.wipeScratch();
  }
}
