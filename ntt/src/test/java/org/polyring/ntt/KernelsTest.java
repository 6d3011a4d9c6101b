package org.polyring.ntt;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.junit.jupiter.api.Test;
import org.polyring.ntt.internal.Jvm;
import org.polyring.ntt.internal.platform.Backend;

/** The default backend, as a program with no flag but the vector module meets it. */
class KernelsTest {
  @Test
  void afterOtherVectorCodeTheKernelsWarmUpAndAllocateNothing() throws IOException {
    assumeTrue(Backend.LANES > 1, "this JVM runs no vector kernels");
    String output = Jvm.run(Handover.class, Jvm.MODULE);
    assertTrue(output.endsWith("passed"), output);
  }

  @Test
  void aShortProgramLoadsNoVectorCode() throws IOException {
    String output = Jvm.run(Brief.class, Jvm.MODULE + "-verbose:class");
    assertTrue(output.contains(" org.polyring.ntt.NttPlan ") && output.contains("passed"), output);
    assertFalse(output.contains(" jdk.incubator.vector.") || output.contains(".management."));
  }

  @Test
  void withNoVectorsThereIsNothingToWaitFor() throws IOException {
    String output = Jvm.run(Waiter.class, "-Xshare:auto");
    assertTrue(output.startsWith("false false"), output);
    for (String work : List.of("products", "sums of rows", "complex transforms", "wide sums")) {
      assertTrue(
          output.contains("\n" + work + ": scalar, because the vector module is off"), output);
    }
  }

  @Test
  void aDroppedClassLoaderIsCollected() throws ReflectiveOperationException, IOException {
    WeakReference<ClassLoader> loader = loadAndUse();
    for (int i = 0; i < 100 && loader.get() != null; i++) {
      System.gc();
    }
    assertNull(loader.get());
  }

  private static WeakReference<ClassLoader> loadAndUse()
      throws ReflectiveOperationException, IOException {
    URL[] path = Stream.of(NttPlan.class, Workload.class)
        .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
        .toArray(URL[]::new);
    try (var loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      Class<?> type = loader.loadClass(Workload.class.getName());
      Object workload = type.getConstructor(int.class, int.class).newInstance(64, 50);
      assertEquals(new Workload(64, 50).run(), type.getMethod("run").invoke(workload));
      return new WeakReference<>(loader);
    }
  }

  static final class Brief {
    private Brief() {}

    public static void main(String[] args) {
      Workload workload = new Workload(4096, 50);
      IntStream.range(0, 100).forEach(i -> workload.run());
      System.out.println("passed");
    }
  }

  static final class Waiter {
    private Waiter() {}

    public static void main(String[] args) throws InterruptedException {
      System.out.println(Kernels.awaitWarmUp(Duration.ofDays(1)) + " " + Kernels.isVectorized(257));
      System.out.println(Kernels.describe());
    }
  }

  /** Computes the same things before, during and after the warm-up. */
  static final class Handover {
    /** Enough turns for C2 to compile the callers too, which may inline a kernel anew. */
    private static final int CLEAN_TURNS = 1000;

    private Handover() {}

    public static void main(String[] args) throws InterruptedException {
      useOtherWidths();
      Workload[] workloads = {new Workload(64, 30), new Workload(128, 61), new Workload(2048, 50)};
      int digest = run(workloads);
      assertFalse(Kernels.isVectorized(257));
      assertTrue(Backend.describe(257, 128, true).startsWith("scalar, until"));
      while (!Kernels.awaitWarmUp(Duration.ofMillis(50))) {
        assertFalse(Kernels.describe().contains("allocated"), Kernels::describe);
        assertEquals(digest, run(workloads));
      }
      var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      for (int clean = 0; clean < CLEAN_TURNS; ) {
        long before = threads.getCurrentThreadAllocatedBytes();
        assertEquals(digest, run(workloads));
        boolean good = threads.getCurrentThreadAllocatedBytes() == before;
        clean = good && Kernels.isVectorized(257) ? clean + 1 : 0;
      }
      assertTrue(Backend.describe(257, 128, true).startsWith("vector, "));
      System.out.print("passed");
    }

    private static int run(Workload[] workloads) {
      int digest = 0;
      for (Workload workload : workloads) {
        digest = 31 * digest + workload.run();
      }
      return digest;
    }

    /** Fills the JDK's own profiles with three classes of vector, so that C2 can guess none. */
    private static void useOtherWidths() {
      long[] a = new long[8];
      for (int i = 0; i < 10_000; i++) {
        for (VectorSpecies<Long> species :
            List.of(LongVector.SPECIES_128, LongVector.SPECIES_256, LongVector.SPECIES_512)) {
          LongVector x = LongVector.fromArray(species, a, 0);
          DoubleVector y = x.mul(x)
              .sub(x)
              .and(3)
              .lanewise(VectorOperators.LSHR, 1)
              .add(x)
              .reinterpretAsDoubles();
          y.fma(y, y).mul(y).add(y).sub(y).neg().reinterpretAsLongs().intoArray(a, 0);
        }
      }
    }
  }
}
