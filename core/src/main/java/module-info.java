/** Rings, polynomials and the primitives of homomorphic encryption. */
@org.jspecify.annotations.NullMarked
module org.polyring {
  requires transitive org.polyring.ntt;
  requires static transitive org.jspecify;

  exports org.polyring;
  exports org.polyring.encoding;
  exports org.polyring.rns;
  exports org.polyring.sampling;
  exports org.polyring.torus;
  exports org.polyring.internal to
      org.polyring.ir,
      org.polyring.schemes;
  exports org.polyring.internal.syntax to
      org.polyring.ir;
}
