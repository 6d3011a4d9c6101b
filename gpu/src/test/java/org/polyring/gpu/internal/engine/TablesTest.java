package org.polyring.gpu.internal.engine;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.polyring.Ring;
import org.polyring.gpu.Needs;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.vulkan.Driver;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.HostRows;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.gpu.internal.vulkan.Settings;

class TablesTest {
  /** A scalar takes 256 bytes, so these would not fit the 1.25 MiB together. */
  @Test
  void scalarsThatAreNoLongerUsedMakeRoom() {
    Needs.device().close();
    Basis basis = Basis.of(Ring.negacyclic(16, 65537));
    try (var gpu = new Gpu(Settings.of("").with(Driver.REAL, new Limits(5 << 18, 1 << 18, 1)))) {
      var tables = new Tables(gpu, Arithmetic.INTEGERS);
      Region kept = tables.fields(basis);
      for (int k = 0; k < 6000; k++) {
        tables.scalar(basis, BigInteger.valueOf(k));
        assertSame(kept, tables.fields(basis));
      }
      long[] expected = Arithmetic.INTEGERS.factor(basis.primes().get(0), 2),
          actual = new long[expected.length];
      gpu.download(tables.scalar(basis, BigInteger.TWO), HostRows.of(actual));
      gpu.finish();
      assertArrayEquals(expected, actual);
    }
  }
}
