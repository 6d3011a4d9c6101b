/** Word-size modular arithmetic and number-theoretic transforms on {@code long[]}. */
@org.jspecify.annotations.NullMarked
module org.polyring.ntt {
  requires static transitive org.jspecify;
}
