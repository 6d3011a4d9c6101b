package org.polyring.ir;

import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Gives HEIR's own test files their verdicts and values. */
class CorpusTest {

  private static final Pattern ERROR = Pattern.compile("expected-error *(@below|@[+-][0-9]+)?");
  private static final Pattern CHECK = Pattern.compile("(?m)^// CHECK\\w*: *(.*)$");

  @TestFactory
  Stream<DynamicTest> everyFileInTheManifest() throws IOException {
    Path corpus = Corpus.folder("polyring.corpus", "ir");
    return Corpus.manifest(corpus).stream()
        .map(row ->
            dynamicTest(row.get(0), () -> check(corpus, row.get(0), row.get(5), row.get(6))));
  }

  private static void check(Path corpus, String file, String kind, String entry)
      throws IOException {
    String text = Files.readString(corpus.resolve(file));
    List<Diagnostic> faults = Program.verifySplit(text, Map.of());
    assertEquals(
        markedLines(text), faults.stream().map(Diagnostic::line).collect(toSet()), file + faults);
    assertEquals(kind.equals("verify-errors"), !faults.isEmpty());
    Path expected = corpus.resolve(file.replace(".mlir", ".expected"));
    if (Files.exists(expected)) {
      Program program = Program.parse(text);
      Files.readAllLines(expected).stream()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split("\t", -1))
          .forEach(row -> assertEquals(row[2], Plain.run(program.compile(row[0]), row[1]), row[0]));
    } else if (kind.equals("run")) {
      checkPrinted(text, entry);
    }
  }

  static Set<Integer> markedLines(String text) {
    List<String> lines = text.lines().toList();
    var marked = new HashSet<Integer>();
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = ERROR.matcher(lines.get(i));
      if (mark.find()) {
        int target = i;
        if ("@below".equals(mark.group(1))) {
          while (ERROR.matcher(lines.get(target)).find()) {
            target++;
          }
        } else if (mark.group(1) != null) {
          target += Integer.parseInt(mark.group(1).substring(1));
        }
        marked.add(target + 1);
      }
    }
    return marked;
  }

  /** As in FileCheck, runs of spaces count as one, and double braces hold a pattern. */
  private static void checkPrinted(String text, String entry) {
    var printed = new StringBuilder();
    Program.parse(text).compile(entry).withOutput(printed::append).call();
    String output = printed.toString().replaceAll(" +", " ");
    List<String> checks =
        CHECK.matcher(text).results().map(match -> match.group(1)).toList();
    assertFalse(checks.isEmpty());
    for (String check : checks) {
      String pattern = "\\Q" + check.strip().replace("{{", "\\E").replace("}}", "\\Q") + "\\E";
      assertTrue(Pattern.compile(pattern).matcher(output).find(), check + " in " + output);
    }
  }
}
