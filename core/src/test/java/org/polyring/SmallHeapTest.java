package org.polyring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.Refusals.assertRefused;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyring.ntt.NttPrimes;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.TensorProduct;

/** What a server relies on, in a JVM of its own with a heap of 128 MiB. */
class SmallHeapTest {
  @Test
  void aServerStaysWithinItsHeap(@TempDir Path folder) throws Exception {
    Path log = folder.resolve("log");
    Process process = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx128m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            SmallHeapTest.class.getName())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
    try {
      assertTrue(process.waitFor(3, TimeUnit.MINUTES), "it does not end");
      assertEquals("passed", Files.readString(log).strip());
    } finally {
      process.destroyForcibly();
    }
  }

  public static void main(String[] args) throws Exception {
    aDroppedClassLoaderIsCollected();
    jobsOnTheRingsOwnPoolKeepNoOperands();
    workingMemoryWithinItsBoundIsKept();
    limitsComeBeforeMemory();
    System.out.println("passed");
  }

  private static void jobsOnTheRingsOwnPoolKeepNoOperands() throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    Ring ring = Ring.rns(4096, NttPrimes.find(4096, 50, 4)).withExecutor(pool);
    Callable<Poly> job = () -> {
      Poly a = ring.zero(), one = ring.constant(1);
      for (int i = 0; i < 3000; i++) {
        a = a.add(one);
      }
      return a.multiply(one);
    };
    try {
      for (Future<Poly> result : pool.invokeAll(List.of(job, job))) {
        assertEquals(ring.constant(3000), result.get());
      }
    } finally {
      pool.shutdown();
    }
  }

  private static void workingMemoryWithinItsBoundIsKept() {
    Ring ring = Ring.rns(8192, NttPrimes.find(8192, 49, 8));
    TensorProduct plan = TensorProduct.of(ring, Ring.negacyclic(8192, 65537));
    List<Poly> a = List.of(ring.constant(1), ring.zero()),
        b = List.of(ring.zero(), ring.zero()),
        out = plan.apply(a, b);
    plan.apply(a, b, out);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    plan.apply(a, b, out);
    assertEquals(before, threads.getCurrentThreadAllocatedBytes());
  }

  private static void limitsComeBeforeMemory() {
    long[] primes = NttPrimes.find(16384, 50, 129);
    Ring all = Ring.rns(16384, primes), ring = all.limbs(0, 128);
    KeySwitch plan = KeySwitch.of(ring, all.limbs(128, 129), 1);
    assertRefused(() -> plan.decompose(ring.zero()), "the digits", "limit");
    Ring exact = Ring.of(RingAttr.of(CoefficientType.integer(32)), Ring.Overflow.WIDEN);
    assertRefused(() -> exact.fromLongs(1, 1).power(20_000), "16384 bits");
    assertRefused(() -> exact.fromLongs(1, -1, 0, 1).power(30_000), "16384 bits");
    assertRefused(() -> exact.constant(-3).power(Long.MAX_VALUE), "16384 bits");
  }

  /** An application's use of the library, loaded apart. */
  public static final class Application implements Callable<Boolean> {
    @Override
    public Boolean call() throws Exception {
      Ring rns = Ring.rns(64, NttPrimes.find(64, 50, 2));
      for (Ring ring : List.of(
          rns, Ring.negacyclic(64, 1L << 32), Ring.of(RingAttr.parse(rns.attr().toString())))) {
        var out = new ByteArrayOutputStream();
        ByteFormat.write(ring.constant(3).power(10), out);
        ByteFormat.readPoly(new ByteArrayInputStream(out.toByteArray())).prepare();
      }
      RingAttr attr = RingAttr.parse("<coefficientType=i32, coefficientModulus=17>");
      Poly.Term term = rns.monomial(3, 2).leadingTerm(),
          same = new Poly.Term(2, BigInteger.valueOf(3));
      return term.equals(same)
          && term.hashCode() == same.hashCode()
          && term.toString().contains("degree=2")
          && attr.hashCode() != rns.attr().hashCode()
          && attr.equals(RingAttr.parse(attr.toString()));
    }
  }

  private static void aDroppedClassLoaderIsCollected() throws Exception {
    WeakReference<ClassLoader> loader = runApart();
    for (int i = 0; i < 20 && loader.get() != null; i++) {
      System.gc();
    }
    assertNull(loader.get());
  }

  private static WeakReference<ClassLoader> runApart() throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    try (var loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object application =
          loader.loadClass(Application.class.getName()).getConstructor().newInstance();
      assertEquals(true, ((Callable<?>) application).call());
      return new WeakReference<>(loader);
    }
  }
}
