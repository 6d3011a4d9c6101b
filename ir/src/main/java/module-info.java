/** Parses, verifies, lowers and runs ring-typed MLIR. */
@org.jspecify.annotations.NullMarked
module org.polyring.ir {
  requires transitive org.polyring;

  exports org.polyring.ir;
}
