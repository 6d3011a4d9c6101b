package org.polyring.integration.stored;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.polyring.NttPoly;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Steps;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksSteps;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerScheme;
import org.polyring.schemes.integer.IntegerSteps;

/** Each step by name, on two fresh ciphertexts x and y. The release ran this same table. */
final class StepTable<C extends Ciphertext> {
  private final Map<String, Supplier<C>> rows = new LinkedHashMap<>();
  private final Evaluator<C, ?> on;
  private final Steps<C> steps;
  private final C x;
  private final C y;

  private StepTable(Evaluator<C, ?> on, C x, C y, Plaintext plain, double plainScale) {
    this.on = on;
    this.steps = on.steps();
    this.x = x;
    this.y = y;
    addLinearSteps(plain, plainScale);
    addProducts();
    addAutomorphisms();
    addEvaluatorCalls(plain);
  }

  static <C extends IntegerCiphertext> StepTable<C> of(
      IntegerScheme<C> scheme, IntegerEvaluator<C> on, C x, C y) {
    Plaintext plain = scheme.encode(Inputs.integers(Inputs.values(scheme.parameters(), 3)));
    var table = new StepTable<>(on, x, y, plain, 1);
    IntegerSteps<C> steps = on.steps();
    table.step("add-scalar", out -> steps.add(x, -5, out));
    table.step("add-scalar-below", out -> steps.add(table.product(), 1234, out));
    table.step("withScale", out -> steps.withScale(table.product(), 1, out));
    table.rows.put("evaluator-add-scalar", () -> on.add(x, 9));
    table.rows.put("evaluator-multiply-scalar", () -> on.multiply(x, -300));
    return table;
  }

  static StepTable<CkksCiphertext> of(
      Ckks ckks, CkksEvaluator on, CkksCiphertext x, CkksCiphertext y) {
    double[] real = Inputs.values(ckks.parameters(), 3);
    double[] imaginary = Inputs.values(ckks.parameters(), 4);
    var table = new StepTable<>(on, x, y, ckks.encode(real), x.scale());
    CkksSteps steps = on.steps();
    int top = x.level();
    table.step("add-scalar", out -> steps.add(x, -0.3, out));
    table.step("multiply-fraction", out -> steps.multiply(x, 0.3, 0x1.2p40, out));
    table.step(
        "multiply-complex", out -> steps.multiply(x, ckks.encode(real, imaginary), 0x1p40, out));
    table.step("withScale", out -> steps.withScale(x, 1.5 * x.scale(), out));
    table.step("adjust", out -> steps.adjust(x, top - 1, 0x1.1p40, out));
    table.step("adjust-two-levels", out -> steps.adjust(x, top - 2, 0x1.9p39, out));
    table.step("adjust-product", out -> steps.adjust(table.tensor(), top - 2, 0x1.1p40, out));
    table.rows.put("evaluator-add-scalar", () -> on.add(x, 0.7));
    table.rows.put("evaluator-multiply-scalar", () -> on.multiply(x, -3.0));
    table.rows.put("evaluator-multiply-fraction", () -> on.multiply(x, 0.7));
    return table;
  }

  Map<String, Supplier<C>> rows() {
    return rows;
  }

  private void addLinearSteps(Plaintext plain, double plainScale) {
    step("copy", out -> steps.copy(x, out));
    step("negate", out -> steps.negate(x, out));
    step("add", out -> steps.add(x, y, out));
    step("subtract", out -> steps.subtract(x, y, out));
    step("add-plain", out -> steps.add(x, plain, out));
    step("add-plain-below", out -> steps.add(product(), plain, out));
    step("subtract-plain", out -> steps.subtract(x, plain, out));
    step("multiply-plain", out -> steps.multiply(x, plain, plainScale, out));
    step("multiply-long", out -> steps.multiply(x, -7L, out));
    step("multiply-BigInteger", out -> steps.multiply(x, BigInteger.valueOf(201), out));
    step("monomial", out -> steps.multiplyByMonomial(x, 5, out));
    step("monomial-negative", out -> steps.multiplyByMonomial(x, -70, out));
    step("dropToLevel", out -> steps.dropToLevel(x, x.level() - 1, out));
    step("dropToLevel-two-levels", out -> steps.dropToLevel(y, y.level() - 2, out));
    step("trivial", out -> steps.trivial(plain, x.level(), x.scale(), out));
    step("add-trivial", out -> steps.add(x, steps.trivial(plain, x.level(), x.scale(), out), out));
  }

  private void addProducts() {
    step("multiply", out -> steps.multiply(x, y, out));
    step("square", out -> steps.multiply(x, x, out));
    step("relinearize", out -> steps.relinearize(tensor(), out));
    step("rescale", out -> steps.rescale(steps.relinearize(tensor(), out), out));
    step("rescale-three-parts", out -> steps.rescale(tensor(), out));
    step("relinearizeAndRescale", out -> steps.relinearizeAndRescale(tensor(), out));
    step("multiplyAndRelinearize", out -> steps.multiplyAndRelinearize(x, y, out));
    step("multiplyAndRescale", out -> steps.multiplyAndRescale(x, y, out));
    step("multiplyAndRescale-below", out -> steps.multiplyAndRescale(product(), product(), out));
    step(
        "subtract-three-parts",
        out -> steps.subtract(steps.multiplyAndRelinearize(x, x, out), tensor(), out));
  }

  private void addAutomorphisms() {
    step("rotate", out -> steps.rotate(x, 1, out));
    step("rotate-right", out -> steps.rotate(y, -3, out));
    step("rotate-below", out -> steps.rotate(product(), 1, out));
    step("conjugate", out -> steps.conjugate(x, out));
    step("automorphism", out -> steps.automorphism(x, 3, out));
    rows.put("hoisted-first", () -> hoisted().get(0));
    rows.put("hoisted-second", () -> hoisted().get(1));
  }

  private void addEvaluatorCalls(Plaintext plain) {
    rows.put("evaluator-add", () -> on.add(x, y));
    rows.put("evaluator-multiply", () -> on.multiply(x, y));
    rows.put("evaluator-multiply-plain", () -> on.multiply(x, plain));
    rows.put("evaluator-toLevel", () -> on.toLevel(x, x.level() - 1));
    rows.put("evaluator-toLevel-two-levels", () -> on.toLevel(y, y.level() - 2));
    rows.put("evaluator-add-across-levels", () -> on.add(x, product()));
    rows.put("evaluator-subtract-across-levels", () -> on.subtract(product(), y));
    rows.put("evaluator-multiply-across-levels", () -> on.multiply(x, product()));
    rows.put("evaluator-add-across-two-levels", () -> on.add(on.multiply(product(), y), x));
    rows.put("evaluator-add-unrelinearized", () -> on.add(tensor(), x));
    rows.put(
        "evaluator-add-dropped",
        () -> on.add(steps.dropToLevel(x, x.level() - 1, steps.newCiphertext()), product()));
  }

  private void step(String name, UnaryOperator<C> into) {
    rows.put(name, () -> into.apply(steps.newCiphertext()));
  }

  private C tensor() {
    return steps.multiply(x, y, steps.newCiphertext());
  }

  private C product() {
    return steps.multiplyAndRescale(x, y, steps.newCiphertext());
  }

  private List<C> hoisted() {
    return steps.rotate(
        x, new int[] {1, -3}, List.of(steps.newCiphertext(), steps.newCiphertext()));
  }

  /** The level, the exact scale, and a hash of the polynomials. The noise estimate is left out. */
  static String digest(Ciphertext ciphertext) throws NoSuchAlgorithmException {
    var hash = MessageDigest.getInstance("SHA-256");
    for (NttPoly part : ciphertext.polynomials()) {
      for (int limb = 0; limb <= ciphertext.level(); limb++) {
        for (long value : part.array(limb)) {
          hash.update(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
        }
      }
    }
    return "level %d, scale %a, %d parts, %s"
        .formatted(
            ciphertext.level(),
            ciphertext.scale(),
            ciphertext.size(),
            HexFormat.of().formatHex(hash.digest(), 0, 12));
  }
}
