package org.polyring.gpu.internal.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.gpu.Needs;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U64.Multiplier;
import org.polyring.gpu.spirv.SpirvModule;
import org.polyring.ntt.NttPrimes;

/** What can be said of the kernels without a device. */
class KernelsTest {
  static Stream<Kernel> kernels() {
    return Stream.of(
            List.of(Elementwise.values()),
            List.of(Automorphism.values()),
            List.of(new Lift(2), new Lift(256), new KeyProduct(2), new KeyProduct(256)),
            Pass.of(17, false, 0),
            Pass.of(12, true, 40961))
        .flatMap(List::stream);
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void aKernelIsValidForVulkan(Kernel kernel) throws IOException, InterruptedException {
    for (Multiplier multiplier : Multiplier.values()) {
      SpirvModule module = Shader.write(multiplier, kernel::write);
      assertEquals(module, SpirvModule.decode(module.encode()));
      Needs.tool(module.encode(), "spirv-val", "--target-env", "vulkan1.1", "-");
    }
  }

  @Test
  void shoupsQuotientsAreExact() {
    for (long q : new long[] {97, NttPrimes.find(16, Prime.MAX_BITS, 1)[0]}) {
      for (long w : new long[] {0, 1, q / 2, q - 1}) {
        BigInteger quotient = BigInteger.valueOf(w).shiftLeft(64).divide(BigInteger.valueOf(q));
        assertEquals(quotient.longValue(), new Prime(q, 0).withQuotients(w)[1]);
      }
    }
  }
}
