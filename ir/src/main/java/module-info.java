/** Parses, verifies, lowers and runs ring-typed MLIR. */
@org.jspecify.annotations.NullMarked
module org.polyring.ir {
  requires transitive org.polyring;
  requires transitive org.polyring.schemes;
  requires org.polyring.ntt;
  requires static transitive org.jspecify;

  exports org.polyring.ir;
}
