/** The BGV, BFV, CKKS and TFHE schemes of homomorphic encryption. */
@org.jspecify.annotations.NullMarked
module org.polyring.schemes {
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
