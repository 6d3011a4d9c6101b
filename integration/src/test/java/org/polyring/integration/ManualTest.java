package org.polyring.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.integration.Tools.ROOT;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The README and the pages under docs/ hold code that prints what its comments say, and links that
 * lead somewhere. {@code -Dpolyring.manual.whole=gpu.md,spark.md} runs those pages' no-run blocks
 * too, and {@code -Dpolyring.manual.root=FOLDER} takes the manual from another tree.
 */
class ManualTest {
  private static final Path MANUAL =
      Path.of(System.getProperty("polyring.manual.root", ROOT.toString()));

  private static final List<String> WHOLE =
      List.of(System.getProperty("polyring.manual.whole", "").split(","));

  /** The outside project takes the README's program from here. */
  private static final Path PROGRAMS = MANUAL.resolve("integration/target/manual");

  private static final String CLASS_PATH = System.getProperty("java.class.path");

  /** Most pages compile sooner without Spark's jars, which are most of the class path. */
  private static final String OUR_CLASS_PATH = Stream.of(CLASS_PATH.split(File.pathSeparator, -1))
      .filter(entry -> entry.matches(".*(polyring|target|jspecify).*"))
      .collect(joining(File.pathSeparator));

  private static final Pattern RELATIVE_LINK = Pattern.compile("\\]\\(([\\w./-]+)(#[\\w-]*)?\\)");

  static List<Page> pages() throws IOException {
    var pages = new ArrayList<Page>();
    for (Path folder : List.of(MANUAL, MANUAL.resolve("docs"))) {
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
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = ThreadMode.SEPARATE_THREAD)
  void javaBlocksPrintWhatTheirCommentsSay(Page page, @TempDir Path folder) throws Exception {
    assertEquals(List.of(), brokenPromises(page, PROGRAMS, folder), page::toString);
  }

  @Test
  void aWrongResultIsNoticed(@TempDir Path folder) throws Exception {
    var page = new Page(Path.of("sample.md"), """
        ```java
        System.out.println(1 + 1); // 2: right
        System.out.println(1 + 1); // 22
        long[] list = {1, 8}; // 1, 2^3
        long[] longer = {1}; // 1, 2
        System.out.println(
            Math.PI); // about 3.15, nearly
        System.out.println(Math.PI); // about 3.13
        ```
        ```java no-run
        System.exit(1);
        ```""".lines().toList());
    assertEquals(
        List.of(
            "line 3 prints '2', not '22'",
            "line 5 prints '1', not '1, 2'",
            "line 8 prints '3.141592653589793', not 'about 3.13'"),
        brokenPromises(page, folder, folder));
  }

  private static List<String> brokenPromises(Page page, Path sources, Path classes)
      throws IOException, ReflectiveOperationException {
    Page.Program program = page.program(MANUAL);
    Path source = Files.createDirectories(sources).resolve(page.className() + ".java");
    Files.writeString(source, program.source());
    Tools.run(
        "javac",
        List.of(
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-cp",
            program.source().contains("org.apache.spark") ? CLASS_PATH : OUR_CLASS_PATH,
            "-d",
            "" + classes,
            "" + source));
    boolean whole = WHOLE.contains(page.toString());
    Map<Integer, String> printed = run(classes, "manual." + page.className(), whole);
    var broken = new ArrayList<String>();
    for (Promise promise : program.promises()) {
      String text = printed.getOrDefault(promise.line(), "").lines().collect(joining(", "));
      if ((whole || !promise.optional()) && !promise.isKeptBy(text)) {
        broken.add(
            "line %d prints '%s', not '%s'".formatted(promise.line(), text, promise.comment()));
      }
    }
    return broken;
  }

  /** Runs a page's program in this JVM, and returns what each of its lines printed. */
  private static Map<Integer, String> run(Path classes, String name, boolean whole)
      throws IOException, ReflectiveOperationException {
    var printed = new ConcurrentHashMap<Integer, String>();
    var recorder = new OutputStream() {
      @Override
      public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int length) {
        StackWalker.getInstance()
            .walk(
                frames -> frames.filter(f -> f.getClassName().startsWith(name)).findFirst())
            .ifPresent(caller -> printed.merge(
                caller.getLineNumber(), new String(bytes, from, length, UTF_8), String::concat));
      }
    };
    PrintStream out = System.out;
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, context)) {
      loader.setDefaultAssertionStatus(true);
      Thread.currentThread().setContextClassLoader(loader);
      System.setOut(new PrintStream(recorder, true, UTF_8));
      Object args = whole ? new String[] {"whole"} : new String[0];
      loader.loadClass(name).getMethod("main", String[].class).invoke(null, args);
    } finally {
      System.setOut(out);
      Thread.currentThread().setContextClassLoader(context);
    }
    return printed;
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
