package org.polyring.gpu.internal.vulkan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyring.gpu.Needs;

class QueueTest {
  @Test
  void aSubmissionIsBoundedByItsWork() {
    Needs.device().close();
    List<String> calls = new ArrayList<>();
    Driver withoutFills = (name, call) -> {
      calls.add(name);
      return name.equals("vkCmdFillBuffer") ? 0 : call.getAsInt();
    };
    try (var gpu = new Gpu(Settings.of("").with(withoutFills, Limits.WIDEST));
        Region small = gpu.allocate(1 << 10, Purpose.SECRETS);
        Region large = gpu.allocate(1 << 23, Purpose.SECRETS)) {
      for (Region region : List.of(small, large)) {
        calls.clear();
        Collections.nCopies(32, region).forEach(gpu::clear);
        gpu.finish();
        assertEquals(region == small ? 1 : 4, Collections.frequency(calls, "vkQueueSubmit"));
      }
    }
  }
}
