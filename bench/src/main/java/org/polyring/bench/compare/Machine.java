package org.polyring.bench.compare;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The processor, as far as it decides which kernels the contestants run. */
record Machine(String model, List<String> features) {
  private static final List<String> RELEVANT =
      List.of("avx2", "fma", "avx512f", "avx512dq", "avx512ifma", "asimd", "sve");

  static Machine current() throws IOException {
    Path cpuinfo = Path.of("/proc/cpuinfo");
    return of(Files.exists(cpuinfo) ? Files.readAllLines(cpuinfo) : List.of());
  }

  static Machine of(List<String> cpuinfo) {
    String name = field(cpuinfo, "model name");
    String model = name.isEmpty()
        ? System.getProperty("os.arch")
        : "%s (family %s, model %s)"
            .formatted(name, field(cpuinfo, "cpu family"), field(cpuinfo, "model"));
    String[] flags = field(cpuinfo, "flags|Features").split(" ", -1);
    return new Machine(model, Stream.of(flags).filter(RELEVANT::contains).toList());
  }

  private static String field(List<String> cpuinfo, String name) {
    return cpuinfo.stream()
        .map(line -> line.split("\\s*:\\s*", 2))
        .filter(pair -> pair.length == 2 && pair[0].matches(name))
        .map(pair -> pair[1])
        .findFirst()
        .orElse("");
  }

  String description() {
    return "%s, %d cores, with %s"
        .formatted(
            model,
            Runtime.getRuntime().availableProcessors(),
            features.isEmpty() ? "unknown features" : String.join(", ", features));
  }

  /** How much of the processor a JVM with vectors of so many bytes uses. */
  String use(int vectorBytes) {
    String width = "The JVM uses vectors of %d bits.".formatted(Byte.SIZE * vectorBytes);
    return vectorBytes < 64 && features.contains("avx512dq")
        ? width + " To let it use AVX-512, set JDK_JAVA_OPTIONS=-XX:UseAVX=3."
        : width;
  }

  /** What a reader must know before taking a ratio to HEXL at face value. */
  String caveat() {
    if (features.contains("avx512ifma")) {
      return "HEXL can use its AVX-512 IFMA kernels here.";
    }
    if (features.contains("avx512dq")) {
      return "This processor lacks IFMA, so HEXL does not run its fastest kernels.";
    }
    return features.isEmpty()
        ? "Without AVX-512, which was not detected, HEXL runs its portable code."
        : "This processor has no AVX-512, so HEXL runs its portable code.";
  }
}
