package org.polyring.bench.compare;

import static org.polyring.bench.compare.Contestant.BY_HAND;
import static org.polyring.bench.compare.Contestant.LATTIGO;
import static org.polyring.bench.compare.Contestant.OPENFHE;
import static org.polyring.bench.compare.Contestant.SEAL_HEXL;
import static org.polyring.bench.compare.Contestant.TFHE_GO;
import static org.polyring.bench.compare.Contestant.TRANSFORMS;
import static org.polyring.bench.compare.Contestant.WHOLE_SWITCH;
import static org.polyring.bench.compare.Sizes.PLAINTEXT_MODULUS;
import static org.polyring.bench.compare.Sizes.ckksChains;
import static org.polyring.bench.compare.Sizes.deepChain;
import static org.polyring.bench.compare.Sizes.integerChains;
import static org.polyring.bench.compare.Sizes.limbs;
import static org.polyring.bench.compare.Sizes.ownPrimes;
import static org.polyring.bench.compare.Sizes.sealChains;
import static org.polyring.bench.compare.Sizes.smallCkksChain;

import java.util.List;
import org.polyring.examples.Tfhe;

/**
 * The rows on ciphertexts. No peer has a guard prime or exact integers. So our CKKS rows set {@code
 * guardPrime(false)} and {@code inputRange(-1, 1)}, and those of BGV and BFV name the peer's plaintext
 * modulus.
 */
final class SchemeRows {
  private final Rows rows;

  SchemeRows(Rows rows) {
    this.rows = rows;
  }

  void addAll() {
    addEngineSteps();
    addEngineOverheads();
    addFreshStarts("ckks-steps", "separate steps");
    addFreshStarts("ckks-fused", "fused");
    addEvaluators();
    addClients();
    addTfhe();
    rows.add(new BootstrapTrial());
    addCircuits();
    rows.add(new CommandTrial("sum", "side by side"));
    rows.add(new CommandTrial("chain", "in a row"));
  }

  /**
   * One step of a scheme, written on {@code core}. A CKKS multiply is relinearized and rescaled: in
   * separate calls, or fused, through a {@code SwitchingKey} with one division.
   */
  private void addEngineSteps() {
    for (String step : List.of("multiply", "relinearize", "rotate")) {
      String id = "bfv-" + step;
      rows.add(id, "Engine: BFV " + step, SEAL_HEXL, sealChains(id, PLAINTEXT_MODULUS));
    }
    rows.add("ckks-rescale", "Engine: CKKS rescale", SEAL_HEXL, sealChains("ckks-rescale"));
    String multiply = "Engine: CKKS multiply, ";
    rows.add("ckks-steps", multiply + "in separate steps", LATTIGO, deepChain("ckks-steps"));
    rows.add("ckks-fused", multiply + "fused", LATTIGO, deepChain("ckks-fused"));
  }

  /**
   * Polyring against itself. The examples' exact TFHE bootstrap is set against 630 × 8 transforms of degree
   * 1024, on one array that stays in the cache. A hoisted rotation is a key times digits that are
   * already there, without or with the division by P.
   */
  private void addEngineOverheads() {
    Size twoBits = Size.of("tfhe-bootstrap", Tfhe.DEGREE, Tfhe.MESSAGES);
    rows.add("tfhe-bootstrap", "Engine: exact TFHE bootstrap", TRANSFORMS, twoBits);
    String hoisted = "One more hoisted rotation, 9 + 2 limbs";
    rows.add("hoisted", hoisted, WHOLE_SWITCH, limbs("hoisted", 16384, 9, 2));
    Size divided = limbs("hoisted-down", 16384, 9, 2);
    rows.add("hoisted-down", hoisted + ", with ModDown", WHOLE_SWITCH, divided);
  }

  /** The time starts after the set-up, which makes the plans, the key and the ciphertexts. */
  private void addFreshStarts(String operation, String how) {
    String work = "Fresh JVM: ten CKKS multiplies, " + how;
    Size size = deepChain(operation);
    var afterSetUp = new FreshStart(10, /* fromLaunch= */ false);
    rows.add("fresh-" + operation, work, LATTIGO, afterSetUp, size);
    rows.add(new FirstCallsTrial("first-" + operation, work, size));
  }

  /**
   * The default evaluators, at the top level. A product is relinearized, and CKKS and BGV then drop a
   * prime. The matrix is dense and already encoded; it acts on 256 sparse slots, and the rescale counts.
   * The polynomial is a Chebyshev series with all 64 terms.
   */
  private void addEvaluators() {
    for (String step : List.of("multiply", "rotate")) {
      Size[] sizes = ckksChains("ckks-" + step);
      rows.add("ckks-" + step, "CKKS " + step, LATTIGO, sizes);
      rows.add("openfhe-" + step, "CKKS " + step, OPENFHE, sizes);
    }
    rows.add("bgv-product", "BGV multiply", SEAL_HEXL, integerChains("bgv-product"));
    rows.add("bfv-product", "BFV multiply", SEAL_HEXL, integerChains("bfv-product"));
    Size matrix = smallCkksChain("ckks-matrix");
    rows.add("ckks-matrix", "CKKS 256 x 256 matrix times vector", LATTIGO, matrix);
    Size polynomial = smallCkksChain("ckks-polynomial");
    rows.add("ckks-polynomial", "CKKS polynomial of degree 63", LATTIGO, polynomial);
  }

  /**
   * The keys are a secret, a public, a relinearization and one rotation key. The last two are stored, in each
   * library's default form; Lattigo also has a seeded form of half that size. Encryption is of all slots
   * at the top level, with the public key.
   */
  private void addClients() {
    Size[] keys = ckksChains("ckks-keys");
    rows.add("ckks-keys", "CKKS key generation", LATTIGO, keys);
    rows.add("ckks-encrypt", "CKKS encode and encrypt", LATTIGO, ckksChains("ckks-encrypt"));
    rows.add("ckks-decrypt", "CKKS decrypt and decode", LATTIGO, ckksChains("ckks-decrypt"));
    rows.add("ckks-key-bytes", "CKKS stored keys", LATTIGO, new StoredKeys(), keys);
  }

  /**
   * A table lookup with its key switch. Sixteen run on one thread: ours as one batch, and TFHE-go's in
   * turn.
   *
   * <p>The first four rows use TFHE-go's {@code ParamsBinaryOriginal}, {@code ParamsBinary} and {@code
   * ParamsUint4} on both sides, which are below 128 bits. For {@code GATES} and {@code UINT4}, TFHE-go gets
   * their sizes and gadgets, but nests its keys, so its key switch is shorter.
   */
  private void addTfhe() {
    addLookups("tfhe-original", "TFHE bootstrap, original set", 1024, 2);
    addLookups("tfhe-gates", "TFHE bootstrap, ParamsBinary", 512, 2);
    addLookups("tfhe-4-bit", "TFHE bootstrap, ParamsUint4", 2048, 16);
    addLookups("tfhe-4-bit-batch", "16 TFHE bootstraps, ParamsUint4", 2048, 16);
    addLookups("tfhe-gates-128", "TFHE bootstrap, GATES", 1024, 2);
    addLookups("tfhe-gates-128-batch", "16 TFHE bootstraps, GATES", 1024, 2);
    addLookups("tfhe-4-bit-128", "TFHE bootstrap, UINT4", 2048, 16);
    addLookups("tfhe-4-bit-128-batch", "16 TFHE bootstraps, UINT4", 2048, 16);
    rows.add(new TfheIntegerTrial());
  }

  private void addLookups(String id, String work, int degree, int messages) {
    rows.add(id, work, TFHE_GO, Size.of(id, degree, messages));
  }

  /**
   * The network is a 7 × 7 convolution at stride 3 with 4 kernels, a square, 256 → 64, a square, and 64 →
   * 10. Ours is planned for an error of 2^-10 on any image. The one by hand has 1024 slots, {@code
   * depth(5).scaleBits(40).guardPrime(false)}, a diagonal for each row, and keys at their levels.
   *
   * <p>Lattigo's ReLU is the {@code Max} of its {@code comparison} package with zero, on its own fit of
   * degrees 7, 7 and 15. On 9 levels it runs under {@code N16QP1546H192H32}, and ours has {@code
   * maxDepth(9)}. On enough levels it takes two ciphertexts of degree 32768 with 11 levels of 36 bits, and
   * ours has the default options.
   */
  private void addCircuits() {
    Size image = ownPrimes("circuit-network", 16384);
    rows.add("circuit-network", "Circuit: a network with squares", BY_HAND, image);
    rows.add(new ReluTrial("circuit-relu", "Circuit: ReLU on 9 levels, with a bootstrap"));
    rows.add(new ReluTrial("circuit-relu-levels", "Circuit: ReLU on enough levels"));
  }
}
