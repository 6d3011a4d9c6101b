/** Programs on encrypted vectors of any length, for which the library chooses the parameters. */
@org.jspecify.annotations.NullMarked
module org.polyring.circuits {
  /*
   * Each package uses only those below it:
   *
   *     org.polyring.circuits   Circuit, Values and CircuitFiles
   *     internal.plan           the Planner searches each Family of parameters; Levels places bootstraps
   *     internal.graph          a Call checks its arguments and adds nodes; the Budget shares out errors
   *     internal.lower          turns nodes into instructions; a Wire is a linear form in registers
   *     internal.format         the bytes of a plan, and of its ciphertexts
   *     internal.program        the Machine runs a Plan; the Client checks, encrypts and decrypts
   *
   * A new operation gets a method in Values and in Call, and a case in the tests' RandomCircuit. If
   * no existing steps compose it, it also gets an Op, whose lowering must bound its error.
   */

  requires transitive org.polyring.schemes;
  requires org.polyring;
  requires static transitive org.jspecify;

  exports org.polyring.circuits;
}
