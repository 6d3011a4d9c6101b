package org.polyring.spark;

import java.io.Serial;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Scheme;

/** One of HEIR's programs. It travels as its text, and deserializing it compiles it. */
final class HeirProgram extends RowProgram {
  @Serial
  private static final long serialVersionUID = 1;

  private final String text;
  private final @Nullable String entry;
  private final transient EncryptedFunction function;
  private final transient EncryptedFunction.Evaluator evaluator;

  HeirProgram(String text, @Nullable String entry, EvaluationKeys keys) {
    super(keys);
    EncryptedFunction.Options options = EncryptedFunction.Options.DEFAULT;
    // Whoever made insecure keys has asked for that by name.
    options = keys.parameters().securityBits() == 0 ? options.allowInsecure() : options;
    this.text = text;
    this.entry = entry;
    this.function =
        Program.parse(text).compileEncrypted(entry == null ? options : options.entry(entry));
    if (function.isTfhe()) {
      throw new IllegalArgumentException(
          "the program is in the cggi dialect, and Spark's columns take only BGV, BFV and CKKS; run it with EncryptedFunction.tfhe()");
    }
    this.evaluator = function.evaluator(keys);
  }

  @Override
  Scheme<?, ?> scheme() {
    return function.scheme();
  }

  @Override
  int outputCount() {
    return function.outputCount();
  }

  @Override
  List<? extends Ciphertext> run(List<Ciphertext> inputs, List<Object> cleartexts) {
    return evaluator.evaluate(inputs, cleartexts.toArray());
  }

  @Serial
  private Object readResolve() {
    return new HeirProgram(text, entry, keys);
  }
}
