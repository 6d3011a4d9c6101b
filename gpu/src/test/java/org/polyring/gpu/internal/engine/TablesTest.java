package org.polyring.gpu.internal.engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyring.Ring;
import org.polyring.gpu.Needs;
import org.polyring.gpu.internal.kernel.Basis;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.vulkan.Driver;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.gpu.internal.vulkan.Region;

class TablesTest {
  /** A scalar takes 256 bytes, so these would not fit the 1.25 MiB together. */
  @Test
  void scalarsThatAreNoLongerUsedMakeRoom() {
    Needs.device().close();
    Basis basis = Basis.of(Ring.negacyclic(16, 65537));
    try (var gpu = new Gpu(Driver.REAL, "", new Limits(5 << 18, 1 << 18, 1))) {
      var tables = new Tables(gpu);
      Region kept = tables.fields(basis);
      for (int k = 0; k < 6000; k++) {
        tables.scalar(basis, BigInteger.valueOf(k));
        assertSame(kept, tables.fields(basis));
      }
      long[] expected = Elementwise.scalar(basis, BigInteger.TWO),
          actual = new long[expected.length];
      gpu.download(tables.scalar(basis, BigInteger.TWO), List.of(actual));
      gpu.finish();
      assertArrayEquals(expected, actual);
    }
  }
}
