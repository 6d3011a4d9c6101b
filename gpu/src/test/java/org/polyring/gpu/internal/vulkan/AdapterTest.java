package org.polyring.gpu.internal.vulkan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_COMPUTE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_TRANSFER_BIT;

import java.util.List;
import org.junit.jupiter.api.Test;

/** The choices among heaps and queues, of which a software driver has only one each. */
class AdapterTest {
  private static final Heap SMALL = new Heap(0b0001, 256L << 20, true);
  private static final Heap HOST = new Heap(0b0110, 16L << 30, false);
  private static final Heap CARD = new Heap(0b1000, 8L << 30, true);

  @Test
  void anIntegratedDeviceGoesOnToTheHostsHeap() {
    assertEquals(List.of(SMALL, HOST), Heap.forValues(List.of(HOST, SMALL), true));
  }

  @Test
  void aCardKeepsToItsOwnHeapsLargestFirst() {
    assertEquals(List.of(CARD, SMALL), Heap.forValues(List.of(SMALL, HOST, CARD), false));
  }

  @Test
  void aQueueWithoutGraphicsIsPreferred() {
    int both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    assertEquals(
        2, Adapter.computeFamily(List.of(both, VK_QUEUE_TRANSFER_BIT, VK_QUEUE_COMPUTE_BIT)));
    assertEquals(1, Adapter.computeFamily(List.of(VK_QUEUE_TRANSFER_BIT, both)));
    assertEquals(-1, Adapter.computeFamily(List.of(VK_QUEUE_GRAPHICS_BIT)));
  }
}
