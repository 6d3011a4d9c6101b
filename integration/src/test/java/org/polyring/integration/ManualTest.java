package org.polyring.integration;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.integration.Tools.ROOT;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README and the pages under docs/ hold code that runs and links that lead somewhere. */
class ManualTest {
  /** The outside project takes the README's program from here. */
  private static final Path PROGRAMS = Path.of("target/manual").toAbsolutePath();

  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final Pattern RELATIVE_LINK = Pattern.compile("\\]\\(([\\w./-]+)(#[\\w-]*)?\\)");

  static List<Page> pages() throws IOException {
    var pages = new ArrayList<Page>();
    for (Path folder : List.of(ROOT, ROOT.resolve("docs"))) {
      try (var files = Files.newDirectoryStream(folder, "*.md")) {
        for (Path file : files) {
          pages.add(Page.read(file));
        }
      }
    }
    return pages;
  }

  static Stream<Page> pagesWithJava() throws IOException {
    return pages().stream().filter(Page::hasJava);
  }

  @ParameterizedTest
  @MethodSource("pagesWithJava")
  void javaBlocksCompileAndRun(Page page, @TempDir Path folder)
      throws IOException, InterruptedException {
    Path source = Files.createDirectories(PROGRAMS).resolve(page.className() + ".java");
    Files.writeString(source, page.program());
    Tools.run(
        "javac",
        List.of(
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-cp",
            CLASS_PATH,
            "-d",
            folder.toString(),
            source.toString()));

    Path log = folder.resolve("output.log");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = folder + File.pathSeparator + CLASS_PATH;
    Process process = new ProcessBuilder(
            java, "-ea", "-cp", classPath, "manual." + page.className())
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
    try {
      assertTrue(process.waitFor(2, TimeUnit.MINUTES), page + " does not end");
      assertEquals(0, process.exitValue(), Files.readString(log));
    } finally {
      process.destroyForcibly();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Page page) {
    List<String> broken = RELATIVE_LINK
        .matcher(String.join("\n", page.lines()).replaceAll("(?s)```.*?```|`[^`]*`", ""))
        .results()
        .map(link -> link.group(1))
        .filter(target -> !Files.exists(page.path().resolveSibling(target)))
        .toList();
    assertEquals(List.of(), broken, page::toString);
  }
}
