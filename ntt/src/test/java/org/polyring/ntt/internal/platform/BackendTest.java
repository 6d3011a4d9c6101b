package org.polyring.ntt.internal.platform;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.polyring.ntt.internal.Jvm.MODULE;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.ntt.Kernels;
import org.polyring.ntt.Workload;
import org.polyring.ntt.internal.Jvm;

/** The backend is chosen once per JVM, so each case starts its own. */
class BackendTest {
  /** Prints the backend, and then a digest of every kind of kernel. */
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
          digest = 31 * digest + new Workload(n, bits).run();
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
        MODULE + "-XX:+UnlockExperimentalVMOptions -XX:-EnableVectorSupport | without -XX:-EnableV",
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
    assumeTrue(Mode.FORCED, "no backend was asked for");
    assertTrue(Backend.describe(12289, Backend.MIN_DEGREE, false).startsWith("vector, "));
    assertTrue(
        Backend.describe(12289, Backend.MIN_DEGREE / 2, true).contains("degree is too small"));
    assertTrue(Backend.describe((1L << 61) + 1, 1024, true).contains("end at 61 bits"));
    assertTrue(Backend.describe(1L << 61, 1024, false).startsWith("scalar, "));
  }

  @Test
  void namesTheFlagThatSkylakeNeeds() {
    String skylake = "flags : avx2 avx512f avx512dq";
    assertTrue(Backend.widerVectors("2", skylake).contains("-XX:UseAVX=3"));
    assertEquals("", Backend.widerVectors("3", skylake));
    assertEquals("", Backend.widerVectors("2", "flags : avx2"));
  }

  @Test
  void theTestsRunTheBackendThatTheyAskFor() {
    assumeTrue(Mode.FORCED, "no backend was asked for");
    assertEquals(LaneType.DOUBLE, LaneType.of(1L << 50));
    assertEquals(LaneType.LONG, LaneType.of((1L << 50) + 1));
    assertTrue(Kernels.isVectorized(12289));
    assertEquals(Backend.LANES > 2, Kernels.isVectorized((1L << 61) - 1));
  }
}
