package org.polyring.ntt.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.NttPrimes;

/** The backend is chosen once per JVM, so each case starts its own. */
class BackendTest {
  private static final String MODULE = "--add-modules=jdk.incubator.vector ";

  /** Prints the backend, and then a digest of products and transforms in every family. */
  static final class Probe {
    private Probe() {}

    public static void main(String[] args) {
      System.out.println(Backend.describe(12289, 1024, true));
      System.out.println(digest());
    }

    static long digest() {
      long digest = 0;
      for (int n : new int[] {64, 128, 4096}) {
        for (int bits : new int[] {50, 61}) {
          long q = NttPrimes.find(n, bits, 1)[0];
          long[] a = new Random(n).longs(n).map(x -> Math.floorMod(x, q)).toArray();
          NttPlan plan = NttPlan.of(n, q);
          plan.forward(a);
          plan.multiply(a, a, a);
          plan.inverse(a);
          digest = 31 * digest + Arrays.hashCode(a);
        }
      }
      return digest;
    }
  }

  /** Computes the same things before, during and after the warm-up of the default backend. */
  static final class Handover {
    private Handover() {}

    public static void main(String[] args) {
      long q = NttPrimes.find(1024, 50, 1)[0];
      NttPlan plan = NttPlan.of(1024, q);
      long[] a = new Random(1).longs(1024, 0, q).toArray(), x = new long[1024], y = x.clone();
      long[][] rows = {x, x, x, x};
      Set<Integer> digests = new HashSet<>();
      long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
      for (boolean vector = false; !vector && System.nanoTime() < deadline; ) {
        vector = Lane.DOUBLE.transforms.isOpen(0) && Lane.DOUBLE.elementwise.isOpen(0);
        plan.forward(plan.multiply(a, a, x));
        digests.add(Arrays.hashCode(Modulus.of(q).innerProduct(rows, rows, 4, y)));
      }
      System.out.println(
          "results: " + digests.size() + ", open: " + Lane.DOUBLE.transforms.isOpen(0));
    }
  }

  @Test
  void theDefaultBackendMovesToVectorsAndKeepsItsResults() throws IOException {
    assumeTrue(Backend.LANES > 1, "this JVM runs no vector kernels");
    String output = Jvm.run(Handover.class, MODULE + "-XX:Tier3DelayOn=100000");
    assertTrue(output.contains("results: 1, open: true"), output);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-Xshare:auto | start java with --add-modules jdk.incubator.vector",
        MODULE + "-XX:TieredStopAtLevel=1 | C2 compiler is off",
        MODULE + "-XX:-UseFMA | no fused multiply-add",
        MODULE + "-Dpolyring.backend=scalar | -Dpolyring.backend=scalar is set"
      })
  void fallsBackToScalarAndSaysWhy(String flags, String reason) throws IOException {
    String output = Jvm.run(Probe.class, flags);
    assertTrue(output.contains("scalar, because") && output.contains(reason), output);
    assertTrue(output.contains("" + Probe.digest()), output);
  }

  @ParameterizedTest
  @CsvSource({"vector, cannot be met: the vector module is off", "fast, use auto"})
  void refusesWhatItCannotDo(String mode, String reason) throws IOException {
    String output = Jvm.run(Probe.class, "-Dpolyring.backend=" + mode);
    assertTrue(output.contains(reason), output);
  }

  @ParameterizedTest
  @CsvSource({"2", "4", "8"})
  void everyWidthGivesTheSameBits(int lanes) throws IOException {
    assumeTrue(Backend.LANES > 1, "this JVM runs no vector kernels");
    String output = Jvm.run(
        Probe.class, MODULE + "-Dpolyring.backend=vector -Dpolyring.internal.lanes=" + lanes);
    assertTrue(output.contains(lanes + " double lanes"), output);
    assertTrue(output.contains("" + Probe.digest()), output);
  }

  @Test
  void saysWhyAVectorJvmRunsScalarCode() {
    assumeTrue(Backend.LANES > 2, "this JVM runs no long lanes");
    int least = Family.Shape.minDegree(Backend.LANES);
    assertTrue(Backend.describe(12289, least, false).startsWith("vector, "));
    assertTrue(Backend.describe(12289, least / 2, true).contains("degree is too small"));
    assertTrue(Backend.describe((1L << 61) + 1, 1024, true).contains("end at 61 bits"));
    assertTrue(Backend.describe(1L << 61, 1024, false).startsWith("scalar, "));
  }

  @Test
  void theTestsRunTheBackendThatTheyAskFor() {
    assumeTrue(Backend.FORCED, "no backend was asked for");
    assertEquals(Lane.DOUBLE, Backend.transformLane(new Reducer((1L << 50) - 1), 64, true));
    assertEquals(
        Backend.LANES > 2 ? Lane.LONG : null,
        Backend.transformLane(new Reducer((1L << 50) + 1), 64, true));
  }
}
