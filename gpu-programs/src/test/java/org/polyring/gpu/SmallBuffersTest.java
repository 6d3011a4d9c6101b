package org.polyring.gpu;

import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.polyring.programs.gpu.Checks.ring;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.polyring.Ring;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.vulkan.Driver;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.gpu.internal.vulkan.Settings;
import org.polyring.programs.gpu.Checks;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.Rescale;

/**
 * The comparisons of {@code gpu/run check}, on a device whose buffers are so small that batches and
 * keys are split. Only the library's own package can open such a device.
 */
class SmallBuffersTest {
  private static final int N = 16;
  private static final Ring KEY_RING = ring(N, 61, 24, 61, 50, 33, 61, 61);
  private static final Ring RING = KEY_RING.limbs(0, 5);
  private static final KeySwitch PLAN = KeySwitch.of(RING, KEY_RING.limbs(5, 7), 2);
  private static final Ring PLAIN = Ring.negacyclic(N, 65537);

  private static Device device;

  /** A buffer holds 25 polynomials of five limbs, and a dispatch takes 16. */
  @BeforeAll
  static void open() {
    try {
      var limits = new Limits(Long.MAX_VALUE, 16 << 10, 16);
      device = Device.open(Settings.of("").with(Driver.REAL, limits), List.of(Arithmetic.INTEGERS));
    } catch (DeviceException e) {
      boolean absent =
          e.reason() == DeviceException.Reason.UNAVAILABLE && !e.getMessage().contains("self-test");
      assumeFalse(absent && !Boolean.getBoolean("polyring.gpu.required"), e.getMessage());
      throw e;
    }
  }

  @AfterAll
  static void close() {
    if (device != null) {
      device.close();
    }
  }

  @Test
  void everyOperationMatchesOnABatchThatIsSplit() {
    var checks = new Checks(device, 61);
    checks.transforms(RING);
    checks.arithmetic(RING);
    checks.extension(RING.limbs(0, 2), KEY_RING.limbs(1, 7));
    checks.rescale(RING, Rescale.of(RING, 1));
    checks.rescale(RING, Rescale.of(RING, 2).preserving(PLAIN));
    checks.keySwitch(PLAN, 5, 1);
  }

  @Test
  void aKeySwitchesWithItsAutomorphismAtALowerLevelAndForBgv() {
    new Checks(device, 2).keySwitch(PLAN.preserving(PLAIN), 3, 2 * N - 1);
  }

  @Test
  void aKeyMayFillSeveralBuffers() {
    Ring wide = ring(N, IntStream.generate(() -> 61).limit(33).toArray());
    new Checks(device, 2).keySwitch(KeySwitch.of(wide.limbs(0, 31), wide.limbs(31, 33), 2), 11, 1);
  }

  @Test
  void otherRootsAreKept() {
    long[] roots = RING.roots(), moduli = RING.limbModuli();
    roots[2] = moduli[2] - roots[2];
    new Checks(device, 2).transforms(RING.withRoots(roots));
  }
}
