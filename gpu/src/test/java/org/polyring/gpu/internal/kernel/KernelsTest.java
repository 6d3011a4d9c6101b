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
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Prime;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.spirv.SpirvModule;
import org.polyring.ntt.NttPrimes;

/** What can be said of the kernels without a device. */
class KernelsTest {
  static Stream<Kernel> kernels() {
    List<Arithmetic> mixed = List.of(Arithmetic.WIDE_INTEGERS, Arithmetic.DOUBLES);
    List<Arithmetic> narrow = List.of(Arithmetic.INTEGERS);
    return Stream.of(
            List.of(Elementwise.TENSOR, Automorphism.OF_COEFFICIENTS, Automorphism.OF_EVALUATIONS),
            List.of(new Digits(), new Dot(), new Combine(3, 2, 2)),
            List.of(
                new Pass(Source.PRODUCT, Reach.ROWS, true, Sink.BETWEEN, mixed),
                new Pass(Source.BETWEEN, Reach.COLUMNS, true, Sink.WORDS, narrow),
                new Pass(Source.WIDE_LIFT, Reach.COLUMNS, false, Sink.BETWEEN, mixed),
                new Pass(Source.LIFT, Reach.NONE, false, Sink.QUOTIENT, narrow),
                new KeyProduct(Switched.PRODUCT, true, mixed),
                new KeyProduct(Switched.PARTS, false, narrow)))
        .flatMap(List::stream);
  }

  /** No software driver passes the self-test with fused doubles, so nothing else sees those kernels. */
  @ParameterizedTest
  @MethodSource("kernels")
  void aKernelIsValidForVulkan(Kernel kernel) throws IOException, InterruptedException {
    SpirvModule module = kernel.module(16);
    assertEquals(module, SpirvModule.decode(module.encode()));
    Needs.tool(module.encode(), "spirv-val", "--target-env", "vulkan1.1", "-");
  }

  @Test
  void shoupsQuotientsAreExact() {
    for (long q : new long[] {97, NttPrimes.find(16, Prime.MAX_BITS, 1)[0]}) {
      for (long w : new long[] {0, 1, q / 2, q - 1}) {
        BigInteger quotient = BigInteger.valueOf(w).shiftLeft(64).divide(BigInteger.valueOf(q));
        assertEquals(quotient.longValue(), Arithmetic.WIDE_INTEGERS.factor(new Prime(q, 0), w)[1]);
      }
    }
  }
}
