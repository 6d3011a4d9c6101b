package org.polyring.ntt;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.polyring.ntt.internal.elementwise.WideCombination;
import org.polyring.ntt.internal.fft.Fft;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.transform.Transforms;

/**
 * Which kernels do this JVM's arithmetic. Work starts on scalar code, and moves to vector kernels
 * once enough of it has come by and the JIT has compiled them. Results are the same throughout.
 *
 * <p>Vector kernels need {@code --add-modules jdk.incubator.vector}. Thread-safe.
 *
 * <p>Each kind of work warms up by itself, and only if the program does it: products, transforms,
 * array operations, sums of rows, the complex FFT, and primes above 50 bits.
 *
 * <p>A warm-up starts after 2^26 coefficients of scalar work, such as 5,500 products at N = 4096. A
 * ring of 2^20 words or a key-switching plan of 2^16 counts as that much. The plans of a modulus
 * chain or a scheme count from their first switch, so a client pays nothing for them. A program
 * that ends sooner loads no vector code, unless it uses the FFT or asks for a description.
 *
 * <p>A warm-up rests when the work does, and ends when the kernels allocate nothing. They are
 * checked again now and then, and calls go back to scalar code while they do allocate. A warm-up
 * that fails is tried again after more work.
 *
 * <p>Primes below 2^50 run in lanes of doubles, on vectors of 128 bits or more. Primes below 2^61
 * run in lanes of longs, on 512 bits, or on 256 from JDK 21 on. Larger primes stay scalar.
 */
public final class Kernels {
  private Kernels() {}

  /** One line for each kind of work: what runs now, why, and what would be faster. For people. */
  public static String describe() {
    return sets().stream().map(KernelSet::toString).sorted().collect(Collectors.joining("\n"));
  }

  /** Whether products and transforms modulo this prime run on vectors now, small degrees aside. */
  public static boolean isVectorized(long prime) {
    return Transforms.isVectorized(Modulus.of(prime).value());
  }

  /**
   * Compiles all vector kernels now, which takes some seconds, and waits for that. A server calls
   * it before it takes requests, and a benchmark before it measures.
   *
   * @param timeout how long to wait at most; the warm-up goes on after it, on daemon threads
   * @return whether the vector kernels are ready. Where none can run, false comes at once, and
   *     {@link #describe} says why
   * @throws InterruptedException if the waiting thread is interrupted
   */
  public static boolean awaitWarmUp(Duration timeout) throws InterruptedException {
    return KernelSet.await(sets(), Math.max(0, TimeUnit.NANOSECONDS.convert(timeout)));
  }

  /** A set exists from the first use of its class. */
  private static List<KernelSet> sets() {
    NttPlan.of(64, 257);
    Fft.of(1);
    WideCombination.rowsFor(1);
    return KernelSet.all();
  }
}
