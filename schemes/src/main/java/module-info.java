/** The BGV, BFV, CKKS and TFHE schemes of homomorphic encryption. */
@org.jspecify.annotations.NullMarked
module org.polyring.schemes {
  /*
   * The public types of BGV, BFV and CKKS are interfaces, and the root package holds those that all
   * three share. Each other package uses only the root and those below it:
   *
   *     ckks, bgv, bfv
   *     internal.integer, integer, internal.base
   *     internal.sharing
   *     internal.bootstrap, internal.circuit
   *     internal.algebra
   *     internal.dry, internal.engine
   *     internal.keys, internal.plain
   *     internal.rules
   *     internal.chain
   *     internal
   *
   * TFHE shares only the last of those. Its own layers are tfhe, internal.radix, internal.network
   * and internal.lookup.
   *
   * A CKKS product goes straight down:
   *
   *     DefaultCkksEvaluator, BaseEvaluator.multiply   unwraps the operands
   *       CkksLevelling.multiply                       brings them to one level
   *         Arithmetic.multiply, relinearize
   *           Rules.product, relinearized, divided     level, scale, noise and range, or a refusal
   *           Processor.combine, relinearize           KeySwitch.applyAddAndRescale
   *
   * So does a bootstrap: from CkksBootstrapper to Bootstrap, Stages, and then Transform and
   * Reduction, which are a few calls to MatrixProduct and ChebyshevCircuit.
   *
   * - Every ciphertext is in NTT form, and its error is added to the phase with no factor t. So one
   *   rescale, one key switch and one NoiseEstimate serve all three schemes.
   * - No step writes an operand. It takes rows from a pool, and a Scope gives back what a circuit
   *   no longer needs. An explicit step's out takes the result, and its old rows go to the pool.
   * - Stored streams name SerialForm and the $Stored records, so those keep their names and
   *   packages.
   */

  requires transitive org.polyring;
  requires org.polyring.ntt;
  requires commons.math3;
  requires static transitive org.jspecify;

  exports org.polyring.schemes;
  exports org.polyring.schemes.bfv;
  exports org.polyring.schemes.bgv;
  exports org.polyring.schemes.ckks;
  exports org.polyring.schemes.integer;
  exports org.polyring.schemes.tfhe;
  exports org.polyring.schemes.internal.chain to
      org.polyring.gpu;
  exports org.polyring.schemes.internal.engine to
      org.polyring.gpu;
  exports org.polyring.schemes.internal.foreign to
      org.polyring.seal;
  exports org.polyring.schemes.internal.keys to
      org.polyring.gpu;
  exports org.polyring.schemes.internal.lookup to
      org.polyring.gpu;
  exports org.polyring.schemes.internal.plain to
      org.polyring.gpu;
  exports org.polyring.schemes.internal.rules to
      org.polyring.gpu;

  uses org.polyring.schemes.Accelerator.Provider;
}
