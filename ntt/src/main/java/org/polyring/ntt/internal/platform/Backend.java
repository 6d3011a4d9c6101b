package org.polyring.ntt.internal.platform;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.simd.Lanes;

/** Decides once, from {@code -Dpolyring.backend} and the JVM, which kernels run, and says why. */
public final class Backend {
  private static final String MODE = System.getProperty("polyring.backend", "auto");

  /** Whether vector kernels run from the first call, wherever there are any. */
  public static final boolean FORCED = MODE.equals("vector");

  /** Why no vector kernel runs, or null if they do. */
  private static final @Nullable String OBSTACLE = findObstacle();

  /** Numbers per vector; 1 where no vector kernel runs. */
  public static final int LANES = OBSTACLE == null ? Lanes.COUNT : 1;

  /** Each half of a vector transform must hold four vectors. */
  private static final int MIN_DEGREE = 8 * LANES;

  /**
   * Below this width long lanes lose to scalar code. AVX2 has no 64-bit multiplication, and JDK 17
   * emulates it too slowly, so there they run only when asked for.
   */
  private static final int MIN_LONG_LANES = FORCED || Runtime.version().feature() >= 21 ? 4 : 8;

  private Backend() {}

  private static @Nullable String findObstacle() {
    if (MODE.equals("scalar")) {
      return "-Dpolyring.backend=scalar is set";
    }
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return "the vector module is off; start java with --add-modules jdk.incubator.vector";
    }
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

  /** Which kernels serve transforms of this size modulo a prime, and why.  */
  public static String describe(long prime, int size, boolean complete) {
    requireUsable();
    if (OBSTACLE != null) {
      return "scalar, because " + OBSTACLE;
    }
    if (size < MIN_DEGREE) {
      return "scalar, because the degree is too small for vectors";
    }
    Reducer m = new Reducer(prime);
    LaneType lane = elementwiseLane(m);
    if (lane == LaneType.LONG && !complete) {
      return "scalar, because only double lanes have an incomplete transform";
    }
    if (lane != null) {
      String start = FORCED ? "" : " (scalar until the JIT has compiled them; same results)";
      return "vector, " + LANES + (lane == LaneType.DOUBLE ? " double" : " long") + " lanes"
          + start;
    }
    return m.bits > LaneType.LONG.maxBits
        ? "scalar, because vector kernels end at " + LaneType.LONG.maxBits + " bits"
        : "scalar, because primes above 50 bits need " + MIN_LONG_LANES + " lanes, and there are "
            + LANES;
  }

  /** The lanes for arrays modulo q, or null for scalar code. */
  public static @Nullable LaneType elementwiseLane(Reducer m) {
    requireUsable();
    if (OBSTACLE != null || m.bits > LaneType.LONG.maxBits) {
      return null;
    }
    if (m.bits <= LaneType.DOUBLE.maxBits) {
      return LaneType.DOUBLE;
    }
    return LANES >= MIN_LONG_LANES ? LaneType.LONG : null;
  }

  /** The lanes for transforms modulo q, or null for scalar code. */
  public static @Nullable LaneType transformLane(Reducer m, int degree, boolean complete) {
    LaneType lane = elementwiseLane(m);
    boolean fits = degree >= MIN_DEGREE && (complete || lane == LaneType.DOUBLE);
    return fits ? lane : null;
  }

  /** Not in the initializer, so that every caller gets the message. */
  private static void requireUsable() {
    if (FORCED && OBSTACLE != null) {
      throw new IllegalStateException("-Dpolyring.backend=vector cannot be met: " + OBSTACLE);
    }
    if (!FORCED && !MODE.equals("auto") && !MODE.equals("scalar")) {
      throw new IllegalStateException(
          "-Dpolyring.backend=" + MODE + " is unknown; use auto, vector or scalar");
    }
  }
}
