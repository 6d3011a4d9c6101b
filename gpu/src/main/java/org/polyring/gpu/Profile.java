package org.polyring.gpu;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.polyring.gpu.internal.vulkan.Meter;

/**
 * What some work asked of a device, from {@link Device#profile}.
 *
 * @param transfers the copies between host and device, of up to 4 MiB each
 * @param waits how often the host waited for the device
 * @param host the time that the work took on the host, with that inside the driver left out
 * @param kernels the time in each kernel by the device's own clock, longest first; none if it has no clock
 */
public record Profile(
    int dispatches,
    int submissions,
    int transfers,
    int waits,
    Duration host,
    Map<String, Duration> kernels) {
  /** Copies the map, and sorts it. */
  public Profile {
    var sorted = new LinkedHashMap<String, Duration>();
    kernels.entrySet().stream()
        .sorted(Map.Entry.<String, Duration>comparingByValue().reversed())
        .forEach(kernel -> sorted.put(kernel.getKey(), kernel.getValue()));
    kernels = Collections.unmodifiableMap(sorted);
  }

  static Profile of(Meter meter, long nanos) {
    var kernels = new HashMap<String, Duration>();
    meter.kernelNanos().forEach((label, time) -> kernels.put(label, Duration.ofNanos(time)));
    return new Profile(
        meter.dispatches(),
        meter.submissions(),
        meter.transfers(),
        meter.waits(),
        Duration.ofNanos(nanos - meter.driverNanos()),
        kernels);
  }
}
