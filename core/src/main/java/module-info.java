/** Rings, polynomials and the primitives of homomorphic encryption. */
@org.jspecify.annotations.NullMarked
module org.polyring {
  /*
   * Each package uses only those below it:
   *
   *     rns, encoding, torus   plans: they hold constants, check arguments once, and hand rows down
   *     sampling               random polynomials
   *     internal.plan          gets the rows out of a public value, through RingElement.array
   *     org.polyring           the public values, as thin wrappers of a basis and its rows
   *     internal.format        records of bytes
   *     internal.syntax        the lexer and the grammar of rings, which ir shares
   *     internal.limb          rows, and the operations on them; Limb and Basis, which are interned
   *     internal.modular       arithmetic modulo one q
   *     internal               what schemes and ir share too: Workers, Lazy and Limits
   *
   * A key switch goes straight down:
   *
   *     KeySwitch.apply             checks the key, and unwraps x and out
   *       WholeSwitch.apply
   *         ModUp.prepare           inverse transforms, then each digit in mixed radix
   *         Workers.forEach         for each limb of P, and then of Q
   *           ModUp.Input.limb      each digit in this limb: CenteredLift, Transform.forward
   *           KeyProduct.Call.sums  the digits times the key: Modulus.innerProduct
   *           Division.limb         in Q, ModDown: a CenteredLift from P, and a multiply-add
   *
   * A task for Workers is a method reference that gets its operands as arguments. It captures
   * nothing, so a call without an executor allocates nothing.
   */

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
