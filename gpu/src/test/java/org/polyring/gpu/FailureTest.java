package org.polyring.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.gpu.DeviceException.Reason.LOST;
import static org.polyring.gpu.DeviceException.Reason.OUT_OF_MEMORY;
import static org.polyring.gpu.DeviceException.Reason.UNAVAILABLE;
import static org.polyring.gpu.WatchedDriver.DEVICE_LOST;
import static org.polyring.gpu.WatchedDriver.OUT_OF_DEVICE_MEMORY;
import static org.polyring.gpu.WatchedDriver.OUT_OF_HOST_MEMORY;
import static org.polyring.gpu.WatchedDriver.UNKNOWN;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.vulkan.Driver;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.gpu.internal.vulkan.Settings;
import org.polyring.sampling.Sampler;

/** Faults of the driver. Under {@code .ci/gpu}, the validation layers report any object left over. */
class FailureTest {
  private static final Ring RING = DeviceTest.ring(1024, 60);

  private static final List<Arithmetic> EITHER =
      List.of(Arithmetic.INTEGERS, Arithmetic.SPLIT_DOUBLES);

  private final WatchedDriver driver = new WatchedDriver();

  @BeforeAll
  static void needsADevice() {
    Needs.device().close();
  }

  @Test
  void noDriverNoSuchDeviceAndNoWideIntegers() {
    driver.answer("vkCreateInstance", -9, 1);
    fails(UNAVAILABLE, "no driver for Vulkan 1.1", () -> open(Limits.WIDEST));
    fails(UNAVAILABLE, "has \"abacus\" in its name", () -> Device.open("abacus"));
    driver.answer("vkGetPhysicalDeviceFeatures", 0, Integer.MAX_VALUE);
    fails(UNAVAILABLE, "lacks 64-bit integers", () -> open(Limits.WIDEST));
  }

  @Test
  void aDeviceThatComputesWronglyGetsTheOtherArithmeticOrIsRefused() {
    driver.answer("vkCmdDispatch", 0, 1);
    try (Device device = openWithEither()) {
      assertTrue(device.toString().endsWith("split-doubles"), device::toString);
    }
    driver.answer("vkCmdDispatch", 0, Integer.MAX_VALUE);
    fails(UNAVAILABLE, "failed the self-test", this::openWithEither);
  }

  @Test
  void aDriverThatCannotCompileOneArithmeticGetsTheOther() {
    driver.answer("vkCreateComputePipelines", UNKNOWN, 1);
    try (Device device = openWithEither()) {
      assertTrue(device.toString().endsWith("split-doubles"), device::toString);
    }
  }

  /** The timed dispatches are dropped, and those of one arithmetic hold up the host. */
  @ParameterizedTest
  @CsvSource({"0, split-doubles", "1, integers"})
  void ofTwoThatPassTheFasterIsTaken(int slowed, String expected) {
    int[] compiled = {0}, timed = {0};
    Driver slowing = (name, call) -> {
      compiled[0] += name.equals("vkCreateComputePipelines") ? 1 : 0;
      // The two self-tests take three kernels. Then the arithmetics take turns, of eight calls
      // each.
      if (compiled[0] <= 3 || !name.equals("vkCmdDispatch")) {
        return call.getAsInt();
      }
      if (timed[0]++ / 8 % 2 == slowed) {
        LockSupport.parkNanos(25_000_000);
      }
      return 0;
    };
    try (Device device = Device.open(Settings.of("").with(slowing, Limits.WIDEST), EITHER)) {
      assertTrue(device.toString().endsWith(" " + expected), device::toString);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vkCreateDevice",
        "vkCreateBuffer",
        "vkAllocateMemory",
        "vkBindBufferMemory",
        "vkMapMemory",
        "vkCreatePipelineCache",
        "vkCreatePipelineLayout",
        "vkCreateShaderModule",
        "vkCreateComputePipelines"
      })
  void openingMayRunOutOfMemoryAtAnyStep(String call) {
    driver.answer(call, OUT_OF_HOST_MEMORY, Integer.MAX_VALUE);
    fails(OUT_OF_MEMORY, call, () -> open(Limits.WIDEST));
  }

  @Test
  void aDeviceOutlivesExhaustedMemory() {
    Sampler sampler = Sampler.of(new SplittableRandom(3));
    List<Poly> polys = Stream.generate(() -> sampler.uniform(RING)).limit(2560).toList();
    try (Device device = open(new Limits(40 << 20, 8 << 20, 65535));
        DeviceBatch kept = device.upload(polys)) {
      fails(OUT_OF_MEMORY, "the batch needs", () -> device.zero(RING, Integer.MAX_VALUE));
      Ring huge = DeviceTest.ring(1 << 17, 40, 40, 40, 40, 40, 40, 40, 40, 40);
      fails(OUT_OF_MEMORY, "a buffer holds", () -> device.zero(huge, 1));
      driver.answer("vkAllocateMemory", OUT_OF_DEVICE_MEMORY, Integer.MAX_VALUE);
      fails(OUT_OF_MEMORY, "vkAllocateMemory returned -2", () -> device.zero(RING, 2048));
      driver.answer("", 0, 0);
      fails(OUT_OF_MEMORY, "more bytes are needed", () -> device.zero(RING, 4096));
      device.zero(RING, 2048).close();
      // Together, the transfers go round the staging ring.
      for (int i = 0; i < 3; i++) {
        assertEquals(polys, kept.download());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"vkQueueSubmit", "vkWaitForFences"})
  void aLostDeviceStaysLostAndThenClosed(String call) {
    Device device = open(Limits.WIDEST);
    DeviceBatch x = device.zero(RING, 2);
    driver.answer(call, DEVICE_LOST, 1);
    fails(LOST, call, x::download);
    fails(LOST, "close it and open another", () -> x.negate(x));
    x.close();
    device.close();
    device.close();
    assertThrows(IllegalStateException.class, x::download);
    assertThrows(IllegalStateException.class, () -> device.zero(RING, 1));
  }

  @Test
  void devicesDoNotMixAndClosingOneWipesItsOpenBatches() {
    try (Device first = open(Limits.WIDEST)) {
      DeviceBatch x = first.zero(RING, 1);
      try (Device second = Device.open(first.name())) {
        assertThrows(IllegalArgumentException.class, () -> x.add(second.zero(RING, 1)));
      }
      driver.calls.clear();
    }
    assertEquals(2, driver.count("vkCmdFillBuffer"), "the tables and the batch");
    assertEquals("vkWaitForFences", driver.calls.get(driver.calls.size() - 1));
  }

  private Device open(Limits limits) {
    return Device.open(Settings.of("").with(driver, limits), List.of(Arithmetic.INTEGERS));
  }

  private Device openWithEither() {
    return Device.open(Settings.of("").with(driver, Limits.WIDEST), EITHER);
  }

  private static void fails(DeviceException.Reason reason, String part, Executable call) {
    DeviceException e = assertThrows(DeviceException.class, call);
    assertEquals(reason, e.reason(), e::getMessage);
    assertTrue(e.getMessage().contains(part), e::getMessage);
  }
}
