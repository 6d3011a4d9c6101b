/** Rings, polynomials and the primitives of homomorphic encryption. */
@org.jspecify.annotations.NullMarked
module org.polyring {
  requires transitive org.polyring.ntt;
}
