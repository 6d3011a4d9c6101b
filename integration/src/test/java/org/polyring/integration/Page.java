package org.polyring.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A page of the manual, whose Java blocks together form the body of one main method. */
record Page(Path path, List<String> lines) {
  static Page read(Path path) throws IOException {
    return new Page(path, Files.readAllLines(path));
  }

  boolean hasJava() {
    return lines.stream().anyMatch(Page::opensJava);
  }

  private static boolean opensJava(String line) {
    return line.strip().equals("```java");
  }

  /** The class's simple name; its package is {@code manual}. */
  String className() {
    return path.getFileName().toString().replaceAll("\\W", "_");
  }

  /** Each statement keeps its line number, so errors and stack traces point into the page. */
  String program() {
    var imports = new StringBuilder();
    var body = new ArrayList<String>();
    boolean inJava = false;
    for (String line : lines) {
      inJava &= !line.strip().startsWith("```");
      boolean isImport = inJava && line.strip().startsWith("import ");
      if (isImport) {
        imports.append(line, 0, line.indexOf(';') + 1);
      }
      body.add(inJava && !isImport ? line : "");
      inJava |= opensJava(line);
    }
    return "package manual; %s public class %s { public static void main(String[] args) throws Exception {%s\n}}\n"
        .formatted(imports, className(), String.join("\n", body));
  }

  @Override
  public String toString() {
    return path.getFileName().toString();
  }
}
