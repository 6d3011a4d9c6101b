/** Word-size modular arithmetic and number-theoretic transforms on {@code long[]}. */
@org.jspecify.annotations.NullMarked
module org.polyring.ntt {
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
