/** Word-size modular arithmetic and number-theoretic transforms on {@code long[]}. */
@org.jspecify.annotations.NullMarked
module org.polyring.ntt {
  /*
   * Each package uses only those below it:
   *
   *     org.polyring.ntt       the public classes, which check arguments
   *     internal.transform     the number-theoretic transforms
   *     internal.fft           the complex FFT
   *     internal.elementwise   array operations, and sums of rows
   *     internal.platform      which kernels can run, and from when
   *     internal.simd          vector lanes; its package-info has the rules for writing a kernel
   *     internal               Reducer, scalar arithmetic; Scratch, the pool of working memory
   */

  requires static transitive org.jspecify;
  requires static jdk.incubator.vector;
  requires static java.management;
  requires static jdk.management;

  exports org.polyring.ntt;
  exports org.polyring.ntt.internal to
      org.polyring,
      org.polyring.ir;
  exports org.polyring.ntt.internal.elementwise to
      org.polyring;
  exports org.polyring.ntt.internal.fft to
      org.polyring;
  exports org.polyring.ntt.internal.platform to
      org.polyring;
  exports org.polyring.ntt.internal.transform to
      org.polyring;
}
