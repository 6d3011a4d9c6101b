package org.polyring.integration.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Today's command takes up each role from the files that release b13eed8's command wrote. */
class StoredCommandFilesTest {
  /** A JVM starts sooner without Spark's jars, which are most of the tests' class path. */
  private static final String CLASS_PATH = Stream.of(
          System.getProperty("java.class.path").split(File.pathSeparator))
      .filter(entry -> entry.matches(".*(polyring|target|picocli|jackson-core|commons-math3).*"))
      .collect(joining(File.pathSeparator));

  @TempDir
  Path folder;

  @Test
  void oldKeysServeNewArguments() throws Exception {
    copy("command-bgv");
    polyring(
        "encrypt --insecure --public-key public.key --out new.ct --args [[1,1,1,1,2,2,2,2],[1,2,3,4,5,6,7,8]]");
    polyring("evaluate --insecure --evaluation-keys evaluation.keys --in new.ct --out result.ct");
    assertEquals("[62]", polyring("decrypt --insecure --secret-key secret.key --in result.ct"));
    assertEquals("[240]", polyring("decrypt --insecure --secret-key secret.key --in out.ct"));
  }

  @Test
  void oldArgumentsAreEvaluated() throws Exception {
    copy("command-ckks");
    polyring("evaluate --insecure --evaluation-keys evaluation.keys --in in.ct --out result.ct");
    double[] expected =
        numbers(polyring("run --entry cleartext --args [[0.5,-1,0.25,0,1,-0.5,0.75,0.1]]"));
    for (String file : List.of("result.ct", "out.ct")) {
      String printed = polyring("decrypt --insecure --secret-key secret.key --in " + file);
      assertArrayEquals(expected, numbers(printed), 1e-4);
    }
  }

  @Test
  void aResultUnderSecureParametersNeedsNoFlag() throws Exception {
    copy("command-secure");
    assertEquals("[240]", polyring("decrypt --secret-key secret.key --in out.ct"));
  }

  private void copy(String sample) throws IOException {
    try (var files = Files.newDirectoryStream(Sample.ROOT.resolve(sample))) {
      for (Path file : files) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
  }

  /** What the command prints for the sample's program. It must succeed. */
  private String polyring(String arguments) throws IOException, InterruptedException {
    var command = new ArrayList<>(List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        CLASS_PATH,
        "org.polyring.cli.Polyring"));
    command.addAll(List.of(arguments.split(" ")));
    command.add("program.mlir");
    Path errors = folder.resolve("errors");
    Process process = new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectError(errors.toFile())
        .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), Files.readString(errors));
    return printed.strip();
  }

  private static double[] numbers(String json) {
    return Stream.of(json.replaceAll("[\\[\\]]", "").split(","))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }
}
