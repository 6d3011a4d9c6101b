package org.polyring.ir;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the programs among the test resources, whose comments say what should happen.
 *
 * <ul>
 *   <li>In {@code runs}: {@code // @f [arguments] gives [results]}, or {@code ... fails words}.
 *   <li>In {@code faults}: {@code // error: words} on the line of each fault. The text before the
 *       first {@code // -----} is put in front of every program after it.
 * </ul>
 */
class AnnotatedProgramsTest {
  private static final Path RESOURCES = Path.of("src/test/resources/org/polyring/ir");
  static final Pattern RUN = Pattern.compile("// (@\\w+) (\\S+) (gives|fails) (.*)");
  private static final String ALIAS = "([#!]|polyring.data).*";
  private static final String ERROR = "// error: ";

  private static Stream<String> texts(String folder) throws IOException {
    try (Stream<Path> files = Files.list(RESOURCES.resolve(folder))) {
      return files.sorted().map(AnnotatedProgramsTest::read).toList().stream();
    }
  }

  /** Returns each program of a file of faults, with the common text in front. */
  static Stream<String> faultyPrograms() throws IOException {
    return texts("faults").flatMap(text -> {
      String[] parts = text.split("// -----\n", -1);
      return Stream.of(parts).skip(1).map(part -> parts[0] + part);
    });
  }

  /** Returns each function that runs, with the aliases of its file, each faulty one, and two on ciphertexts. */
  static Stream<String> smallPrograms() throws IOException {
    Stream<String> functions = texts("runs").flatMap(text -> {
      String aliases = text.lines().filter(line -> line.matches(ALIAS)).collect(joining("\n"));
      return Stream.of(text.split("\n\n", -1))
          .map(part -> aliases + "\n" + part.replaceAll("(?m)^" + ALIAS, ""));
    });
    String encrypted =
        read(Path.of("../examples/programs/dot_product.mlir")).replace("logN = 13", "logN = 4");
    String prepared = new SchemeProgram(SchemeProgram.Kind.CKKS, true, false).module("""
        func.func private @__heir_debug_0(!ct1)
        func.func @f(%x: !ct1) -> !ct0 {
          %d = arith.constant dense<0.5> : tensor<2x2xf32>
          %m = kernel.prepare_linear_transform %d <diagonal_indices = [1], source_row_indices = [0]>
              : tensor<2x2xf32> -> <level = 1, slots = 4, log_bsgs_ratio = 0>
          call @__heir_debug_0(%x) : (!ct1) -> ()
          %y = kernel.apply_linear_transform %x, %m : !ct1, <level = 1, slots = 4, log_bsgs_ratio = 0> -> !ct0
          return %y : !ct0
        }""");
    return Stream.of(functions, faultyPrograms(), Stream.of(encrypted, prepared))
        .flatMap(texts -> texts)
        .map(text -> text.replaceAll("//.*", ""));
  }

  /** Returns each function that LLVM knows every op of, with its comments, maps and resources. */
  static Stream<String> upstreamFunctions() {
    return Stream.of("surrounding", "spellings", "views").flatMap(name -> {
      String text = read(RESOURCES.resolve("runs/" + name + ".mlir"));
      List<String> parts = List.of(text.strip().split("\n\n", -1));
      String maps = name.equals("surrounding") ? parts.get(0) + "\n" : "";
      String resources = name.equals("spellings") ? "\n" + parts.get(parts.size() - 1) : "";
      return parts.stream()
          .filter(part ->
              part.contains("func.func") && !part.matches("(?s).*(!|polyring\\.|tensor_ext).*"))
          .map(part -> maps + part + resources);
    });
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @TestFactory
  Stream<DynamicTest> runs() throws IOException {
    return texts("runs").flatMap(text -> {
      Program program = Program.parse(text);
      return RUN.matcher(text)
          .results()
          .map(run -> dynamicTest(run.group(), () -> {
            if (run.group(3).equals("gives")) {
              assertEquals(
                  run.group(4),
                  Plain.run(program.compile(run.group(1)), run.group(2)),
                  run.group());
            } else {
              var e = assertThrows(
                  IllegalArgumentException.class,
                  () -> Plain.run(program.compile(run.group(1)), run.group(2)),
                  run.group());
              assertTrue(
                  e.getMessage().contains(run.group(4)), run.group() + ": " + e.getMessage());
            }
          }));
    });
  }

  @TestFactory
  Stream<DynamicTest> faults() throws IOException {
    return faultyPrograms()
        .map(text -> dynamicTest("fault", () -> {
          List<String> lines = text.lines().toList();
          var faults = new ArrayList<>(Program.verifySplit(text, Map.of()));
          assertEquals(
              IntStream.range(0, lines.size())
                  .filter(i -> lines.get(i).contains(ERROR))
                  .mapToObj(lines::get)
                  .toList(),
              faults.stream()
                  .map(Diagnostic::line)
                  .sorted()
                  .map(line -> lines.get(line - 1))
                  .toList(),
              faults::toString);
          for (Diagnostic fault : faults) {
            String line = fault.sourceLine();
            String words = line.substring(line.indexOf(ERROR) + ERROR.length());
            assertTrue(fault.message().contains(words), fault.format("test"));
          }
        }));
  }
}
