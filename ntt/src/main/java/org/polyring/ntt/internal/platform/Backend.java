package org.polyring.ntt.internal.platform;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.simd.Lanes;

/**
 * Decides once which vector kernels this JVM can run, and says why. Asking the JVM takes as long as
 * a thousand products, so scalar work leaves this class unloaded.
 */
public final class Backend {
  /** Why no vector kernel runs, or null if they do. */
  static final @Nullable String OBSTACLE = Mode.OBSTACLE != null ? Mode.OBSTACLE : findObstacle();

  /** Numbers per vector; 1 where no vector kernel runs. */
  public static final int LANES = OBSTACLE == null ? Lanes.COUNT : 1;

  /** Each half of a vector transform must hold four vectors. */
  public static final int MIN_DEGREE = 8 * LANES;

  /**
   * Below this width long lanes lose to scalar code. AVX2 has no 64-bit multiplication, and JDK 17
   * emulates it too slowly, so there they run only when asked for.
   */
  private static final int MIN_LONG_LANES =
      Mode.FORCED || Runtime.version().feature() >= 21 ? 4 : 8;

  private Backend() {}

  private static @Nullable String findObstacle() {
    String vm = System.getProperty("java.vm.name", "unknown");
    if (!vm.contains("Server VM")
        || ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return "vector code needs the HotSpot server VM with the jdk.management module; this is "
          + vm;
    }
    if (isOn("UseJVMCICompiler")) {
      return "the Graal compiler replaces C2, which vector code needs";
    }
    boolean stopsEarly =
        isOn("TieredCompilation") && !option("TieredStopAtLevel").equals("4");
    if (!isOn("UseCompiler")
        || stopsEarly
        || option("CompilationMode").equals("quick-only")
        || System.getProperty("java.vm.info", "").contains("emulated-client")) {
      return "the C2 compiler is off, and vector code is slow without it";
    }
    if (option("EnableVectorSupport").equals("false")) {
      return "C2 compiles no vector code; start java without -XX:-EnableVectorSupport";
    }
    if (!isOn("UseFMA")) {
      return "this processor, or this JVM, has no fused multiply-add";
    }
    return Lanes.COUNT < 2 ? "vectors here are narrower than 128 bits" : null;
  }

  private static boolean isOn(String name) {
    return option(name).equals("true");
  }

  private static String option(String name) {
    try {
      return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .getVMOption(name)
          .getValue();
    } catch (IllegalArgumentException noSuchOption) {
      return "";
    }
  }

  /** Why no kernel runs in these lanes, or null if they can. */
  static @Nullable String obstacle(LaneType lanes) {
    if (OBSTACLE != null || lanes == LaneType.DOUBLE || LANES >= MIN_LONG_LANES) {
      return OBSTACLE;
    }
    return "primes above 50 bits need " + MIN_LONG_LANES + " lanes, and there are " + LANES
        + (LANES == 4 ? "; from JDK 21 on, 4 will do" : "") + widerVectors();
  }

  /** The flag that would give 8 lanes, as the end of a sentence, or nothing. */
  static String widerVectors() {
    try {
      return widerVectors(option("UseAVX"), Files.readString(Path.of("/proc/cpuinfo")));
    } catch (IOException notLinux) {
      return "";
    }
  }

  /** HotSpot leaves AVX-512 off on Skylake. */
  static String widerVectors(String useAvx, String processor) {
    return useAvx.equals("2") && processor.contains(" avx512dq")
        ? "; this processor has 8 lanes if java is started with -XX:UseAVX=3"
        : "";
  }

  /** Which kernels serve products and transforms of this size modulo a prime right now, and why. */
  public static String describe(long prime, int size, boolean complete) {
    LaneType lanes = LaneType.of(prime);
    if (OBSTACLE != null) {
      return "scalar, because " + OBSTACLE;
    }
    if (size < MIN_DEGREE) {
      return "scalar, because the degree is too small for vectors";
    }
    if (lanes == null) {
      return "scalar, because vector kernels end at " + LaneType.LONG.maxBits + " bits";
    }
    if (lanes == LaneType.LONG && !complete) {
      return "scalar, because only double lanes have an incomplete transform";
    }
    String products = KernelSet.describe(KernelSet.PRODUCTS, lanes);
    String transforms = KernelSet.describe(KernelSet.TRANSFORMS, lanes);
    return !complete || products.equals(transforms)
        ? products
        : "for products, " + products + "; for transforms, " + transforms;
  }
}
