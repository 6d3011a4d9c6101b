/** Parses, verifies, lowers and runs ring-typed MLIR. */
@org.jspecify.annotations.NullMarked
module org.polyring.ir {
  /*
   * The packages of org.polyring.ir.internal:
   *
   *     model, value     ops, regions and an open set of types; the values of a running program
   *     syntax, verify   text to ops; the rules of structure, and the flow of secrets
   *     lower            ops to a graph of nodes, and the graph to a schedule of instructions
   *     assembly         a schedule to steps, with their slots and buffers
   *     run              runs the steps over registers and objects
   *     dialect          one package for each dialect, which registers its types, attributes and ops
   *     scheme           HEIR's ops, on the explicit steps of BGV, BFV and CKKS
   *     client           a module's parameters and client functions, and whether HEIR has compiled it
   *     netlist          the gates of one call of a cggi function, and their run on TFHE
   *     registry         the list of dialects
   *
   * The parser, the verifier and lowering each see the dialects through one interface: Grammar,
   * Rules and Meaning. The public Type is a closed mirror of the model's types. The lexer and the
   * parser of rings live in core, where they also serve RingAttr.parse.
   */

  requires transitive org.polyring;
  requires transitive org.polyring.schemes;
  requires org.polyring.ntt;
  requires static transitive org.jspecify;

  exports org.polyring.ir;
}
