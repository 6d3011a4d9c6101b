package org.polyring.ntt.internal.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.NttPrimes;
import org.polyring.ntt.internal.Jvm;
import org.polyring.ntt.internal.Reducer;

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
    int least = 8 * Backend.LANES;
    assertTrue(Backend.describe(12289, least, false).startsWith("vector, "));
    assertTrue(Backend.describe(12289, least / 2, true).contains("degree is too small"));
    assertTrue(Backend.describe((1L << 61) + 1, 1024, true).contains("end at 61 bits"));
    assertTrue(Backend.describe(1L << 61, 1024, false).startsWith("scalar, "));
  }

  @Test
  void theTestsRunTheBackendThatTheyAskFor() {
    assumeTrue(Backend.FORCED, "no backend was asked for");
    assertEquals(LaneType.DOUBLE, Backend.transformLane(new Reducer((1L << 50) - 1), 64, true));
    assertEquals(
        Backend.LANES > 2 ? LaneType.LONG : null,
        Backend.transformLane(new Reducer((1L << 50) + 1), 64, true));
  }
}
