package org.polyring.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A page of the manual, whose Java blocks together form the body of one main method. A block fenced
 * {@code java no-run} needs a device or a cluster, and runs only if that method gets an argument.
 */
record Page(Path path, List<String> lines) {
  private static final Pattern FENCE = Pattern.compile("\\s*```java( no-run)?\\s*");
  private static final Pattern END = Pattern.compile("(.*?;)\\s*(?:// (.*?))?\\s*");
  private static final Pattern DECLARATION =
      Pattern.compile("\\s*(?:long|int)(\\[\\])? (\\w+) =.*");
  private static final Pattern INTEGERS = Pattern.compile("(-?[\\d^]+(, |$|: .*))+");

  /** The source of a page's program, and the results that its comments promise. */
  record Program(String source, List<Promise> promises) {}

  static Page read(Path path) throws IOException {
    return new Page(path, Files.readAllLines(path));
  }

  boolean hasJava() {
    return lines.stream().anyMatch(FENCE.asMatchPredicate());
  }

  /** The class's simple name; its package is {@code manual}. */
  String className() {
    return path.getFileName().toString().replaceAll("\\W", "_");
  }

  /** Each statement keeps its line number, so errors and stack traces point into the page. */
  Program program(Path root) {
    String examples = "Path.of(\"%s/examples/".formatted(root.toString().replace('\\', '/'));
    var imports = new StringBuilder();
    var body = new ArrayList<String>();
    var promises = new ArrayList<Promise>();
    boolean inJava = false;
    boolean optional = false;
    int printsAt = 0;
    for (String line : lines) {
      int number = body.size() + 1;
      Matcher fence = FENCE.matcher(line);
      inJava &= !line.strip().startsWith("```");
      // A reader stands in the root, and the test in its module.
      String code = inJava ? line.replace("Path.of(\"examples/", examples) : "";
      if (fence.matches()) {
        boolean noRun = fence.group(1) != null;
        code = noRun == optional ? "" : noRun ? "if (args.length > 0) {" : "}";
        inJava = true;
        optional = noRun;
      } else if (code.strip().startsWith("import ")) {
        imports.append(code, 0, code.indexOf(';') + 1);
        code = "";
      }
      printsAt = code.contains("System.out.print") ? number : printsAt;
      Matcher end = END.matcher(code);
      if (end.matches()) {
        String comment = end.group(2);
        Matcher declared = DECLARATION.matcher(code);
        if (comment != null && INTEGERS.matcher(comment).matches() && declared.matches()) {
          code = end.group(1) + printing(declared.group(2), declared.group(1) != null);
          printsAt = number;
        }
        if (comment != null && printsAt > 0) {
          promises.add(new Promise(printsAt, comment, optional));
        }
        printsAt = 0;
      }
      body.add(code);
    }
    String source =
        "package manual; %s public class %s { public static void main(String[] args) throws Exception {%s\n%s}}\n"
            .formatted(imports, className(), String.join("\n", body), optional ? "}" : "");
    return new Program(source, promises);
  }

  private static String printing(String variable, boolean array) {
    String items = "java.util.Arrays.toString(%s).replace(\"[\", \"\").replace(\"]\", \"\")";
    return " System.out.println(%s);".formatted(array ? items.formatted(variable) : variable);
  }

  @Override
  public String toString() {
    return path.getFileName().toString();
  }
}
