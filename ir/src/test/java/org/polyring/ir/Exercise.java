package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Signedness;

/** Takes any text as far as it goes. Only a ProgramException may stop it. */
final class Exercise {
  /** Extents, degrees and widths that are legal but would only make a run slow. */
  private static final Pattern LARGE = Pattern.compile(
      "(?<![0-9])[0-9]{3,6}\\s*,|[0-9]{3}\\s*x|(\\*\\s*|i)(0x|[0-9]{4})|([0-9]+x){4}");

  private static final Pattern LONG_LOOP =
      Pattern.compile("affine.for(?! %\\w+ = [0-9]+ to [0-9]{1,3} )");
  private static final Pattern LARGE_RING = Pattern.compile("logN(?! = [0-9]\\b)");

  private Exercise() {}

  static void all(String text) {
    try {
      Program program = Program.parse(text);
      List<String> names = program.functionNames();
      for (String name : LARGE.matcher(text).find() ? List.<String>of() : names) {
        if (Collections.frequency(names, name) == 1 && !name.startsWith("@")) {
          if (program.isEncrypted(name)) {
            runEncrypted(program, name, text);
          } else {
            run(program.compile(name).withOutput(printed -> {}), text);
          }
        }
      }
    } catch (ProgramException e) {
      e.diagnostics().forEach(fault -> fault.format("input"));
    }
  }

  private static boolean mayRunLong(String text) {
    return text.contains("scf.for")
        || text.split("call", -1).length > 2
        || LONG_LOOP.matcher(text).find();
  }

  /** Any arguments may be refused, so it tries a few shapes. */
  private static void runEncrypted(Program program, String name, String text) {
    if (mayRunLong(text) || LARGE_RING.matcher(text).find()) {
      return;
    }
    EncryptedFunction function =
        program.compileEncrypted(EncryptedFunction.Options.DEFAULT.entry(name).allowInsecure());
    if (function.isTfhe()) {
      function = program.compileEncrypted(Cggi.SMALL.entry(name).signedness(Signedness.SIGNED));
    }
    function.explain();
    for (Object argument : List.of(1, List.of(1, 1), Collections.nCopies(8, 1))) {
      for (int count = 0; count <= (function.isTfhe() ? 4 : 2); count++) {
        try {
          function
              .withOutput(printed -> {})
              .run(Collections.nCopies(count, argument).toArray());
        } catch (IllegalArgumentException refused) {
          assertTrue(refused.getMessage().length() < 1000);
        }
      }
    }
  }

  private static void run(CompiledFunction function, String text) {
    function.explain();
    if (!mayRunLong(text)
        && function.parameterTypes().stream()
            .noneMatch(type -> type instanceof Type.MemRef
                || type instanceof Type.Data
                || type instanceof Type.Other)) {
      Object[] arguments =
          function.parameterTypes().stream().map(Exercise::sample).toArray();
      assertEquals(function.callPlain(arguments), function.callPlain(arguments));
    }
  }

  private static Object sample(Type type) {
    if (type instanceof TensorType tensor) {
      Object nested = sample(tensor.element());
      for (int axis = tensor.shape().size() - 1; axis >= 0; axis--) {
        nested = Collections.nCopies(tensor.shape().get(axis), nested);
      }
      return nested;
    }
    if (type instanceof Type.Polynomial) {
      return List.of();
    }
    if (type instanceof Type.Scalar scalar && scalar.kind() instanceof CoefficientType.Rns rns) {
      return Collections.nCopies(rns.limbs().size(), 1);
    }
    return type instanceof Type.Complex ? List.of(1, 1) : 0;
  }
}
