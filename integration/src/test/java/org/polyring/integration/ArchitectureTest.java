package org.polyring.integration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.integration.Tools.ROOT;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may depend on whom, checked on the compiled classes. */
class ArchitectureTest {
  private static final Pattern EDGE = Pattern.compile("(?m)^ +(\\S+) +-> (\\S+)");

  private static final Pattern MODULE = Pattern.compile("<module>(.*)</module>");
  private static final Map<String, List<Use>> USES = new HashMap<>();

  /** One package's use of another. */
  private record Use(String from, String to) {}

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          ntt            |                           | jdk.incubator.vector com.sun.management
          core           | ntt                       |
          schemes        | ntt core                  | org.apache.commons.math3
          circuits       | core schemes              |
          ir             | ntt core schemes          |
          gpu            | ntt core schemes          | org.lwjgl
          seal           | core schemes              | com.github.luben.zstd org.bouncycastle.crypto
          spark          | core schemes circuits ir  | org.apache.spark com.esotericsoftware.kryo scala
          cli            | ntt core schemes ir       | picocli com.fasterxml.jackson.core
          examples       | ntt core schemes circuits seal | org.apache.commons.csv org.apache.commons.io com.sun.net.httpserver
          gpu-programs   | ntt core schemes gpu      |
          spark-programs | ntt core schemes ir spark | org.apache.spark org.apache.hadoop scala picocli
          """)
  void aModuleUsesOnlyWhatIsAboveIt(String module, String siblings, String libraries)
      throws IOException {
    Set<String> ours = packages(module, siblings);
    List<String> others = words("java javax org.jspecify", libraries).toList();
    assertNone(
        uses(module),
        use -> !ours.contains(use.to())
            && others.stream().noneMatch(other -> isWithin(use.to(), other)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark", "examples", "gpu-programs", "spark-programs", "bench"})
  void aModuleWithoutADescriptorKeepsToThePublicApi(String module) throws IOException {
    Set<String> hidden = packages("ntt core schemes circuits ir gpu seal");
    for (String library : List.of("ntt", "core", "schemes", "circuits", "ir", "gpu", "seal")) {
      hidden.removeAll(api(library));
    }
    assertNone(uses(module), use -> hidden.contains(use.to()));
  }

  /** Maven's check of dependencies, under {@code -Dfull}, holds the poms to the same rule. */
  @ParameterizedTest
  @ValueSource(strings = {"ntt", "core", "schemes", "circuits", "ir", "gpu", "seal"})
  void aLibraryRequiresExactlyWhatItUses(String module) throws IOException {
    Map<String, String> owners = modulesByPackage();
    var used = new TreeSet<>(Set.of("org.jspecify")); // By the descriptor's own annotation.
    for (Use use : uses(module)) {
      used.add(owners.getOrDefault(use.to(), "the module of " + use.to()));
    }
    used.remove(descriptor(module).name());
    assertEquals(
        used,
        descriptor(module).requires().stream()
            .map(Requires::name)
            .collect(toCollection(TreeSet::new)));
  }

  /** The JDK's modules, ours, and those that ours may use. */
  private static Map<String, String> modulesByPackage() {
    Stream<Path> ours =
        words("ntt core schemes circuits ir gpu seal").map(ArchitectureTest::output);
    Stream<Path> others = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(jar -> jar.getFileName()
            .toString()
            .matches("(commons-math3|lwjgl|zstd-jni|bcprov|jspecify)-.*"));
    ModuleFinder libraries = ModuleFinder.of(Stream.concat(ours, others).toArray(Path[]::new));
    var owners = new HashMap<String, String>();
    for (ModuleReference found :
        ModuleFinder.compose(ModuleFinder.ofSystem(), libraries).findAll()) {
      found
          .descriptor()
          .packages()
          .forEach(name -> owners.put(name, found.descriptor().name()));
    }
    return owners;
  }

  @ParameterizedTest
  @ValueSource(strings = {"ntt", "core", "schemes", "circuits", "ir", "gpu", "seal", "spark"})
  void aLibraryHoldsNoProgram(String module) throws IOException {
    for (Path file : classes(module)) {
      String bytes = Files.readString(file, ISO_8859_1);
      // The two entries that a main method puts in a class's constant pool.
      assertFalse(
          bytes.contains("\0\4main") && bytes.contains("([Ljava/lang/String;)V"), file::toString);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ntt", "core", "schemes", "circuits", "ir", "gpu", "seal"})
  void internalPackagesAreExportedToSiblingsAlone(String module) throws IOException {
    for (Exports exports : descriptor(module).exports()) {
      assertEquals(
          exports.source().contains(".internal"), exports.isQualified(), exports::toString);
      assertTrue(
          exports.targets().stream().allMatch(name -> isWithin(name, "org.polyring")),
          exports::toString);
    }
  }

  @Test
  void theApiMentionsOnlyItselfAndTheJdk() throws IOException {
    var api = new ArrayList<String>();
    var uses = new ArrayList<Use>();
    for (String module : List.of("ntt", "core", "schemes", "circuits", "ir", "gpu", "seal")) {
      api.addAll(api(module));
      uses.addAll(uses(classes(module), "--api-only"));
    }
    assertNone(
        uses,
        use -> api.contains(use.from())
            && !api.contains(use.to())
            && !isWithin(use.to(), "java")
            && !isWithin(use.to(), "org.jspecify"));
  }

  /** Even with a serial form, a class is itself stored: by a checked list, for one. */
  @ParameterizedTest
  @ValueSource(strings = {"core", "schemes", "circuits", "ir"})
  void aSerializableClassDeclaresItsVersion(String module) throws Exception {
    Set<String> api = api(module);
    var serializable = new ArrayList<Class<?>>();
    for (Path file : classes(module)) {
      String name = output(module).relativize(file).toString().replaceAll("[/\\\\]", ".");
      Class<?> type =
          Class.forName(name.replaceFirst("\\.class$", ""), false, getClass().getClassLoader());
      if (api.contains(type.getPackageName()) && Serializable.class.isAssignableFrom(type)) {
        serializable.add(type);
      }
    }
    assertFalse(serializable.isEmpty());
    serializable.removeIf(type -> type.isEnum()
        || type.isRecord()
        || type.isInterface()
        || !Modifier.isPublic(type.getModifiers())
        || Stream.of(type.getDeclaredFields())
            .anyMatch(field -> field.getName().equals("serialVersionUID")));
    assertEquals(List.of(), serializable);
  }

  /** Every module that has classes, so that a new one cannot be forgotten. */
  static List<String> modules() throws IOException {
    return MODULE
        .matcher(Files.readString(ROOT.resolve("pom.xml")))
        .results()
        .map(module -> module.group(1))
        .filter(module -> Files.isDirectory(ROOT.resolve(module).resolve("src/main/java")))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("modules")
  void packagesFormNoCycle(String module) throws IOException {
    assertEquals(List.of(), cycles(uses(module)));
  }

  @Test
  void aCycleIsFound() {
    var cycle = List.of(new Use("a", "b"), new Use("b", "c"), new Use("c", "a"));
    var uses = new ArrayList<>(cycle);
    uses.addAll(List.of(new Use("top", "a"), new Use("c", "bottom"), new Use("top", "bottom")));
    assertEquals(cycle, cycles(uses));
  }

  /** What is left once the packages at the top and at the bottom are peeled off, again and again. */
  private static List<Use> cycles(List<Use> uses) {
    assertFalse(uses.isEmpty(), "jdeps found nothing");
    var left = new ArrayList<>(uses);
    boolean peeled = true;
    while (peeled) {
      Set<String> users = left.stream().map(Use::from).collect(toSet());
      Set<String> used = left.stream().map(Use::to).collect(toSet());
      peeled = left.removeIf(use -> !users.contains(use.to()) || !used.contains(use.from()));
    }
    return left;
  }

  @Test
  void polynomialsKnowNothingOfWhatIsBuiltOnThem() throws IOException {
    Set<String> api = api("core");
    assertNone(uses("core"), use -> use.from().equals("org.polyring") && api.contains(use.to()));
  }

  private static void assertNone(List<Use> uses, Predicate<Use> forbidden) {
    assertFalse(uses.isEmpty(), "jdeps found nothing");
    assertEquals(List.of(), uses.stream().filter(forbidden).toList());
  }

  private static List<Use> uses(String module) throws IOException {
    List<Path> classes = classes(module);
    return USES.computeIfAbsent(module, unused -> uses(classes));
  }

  private static List<Use> uses(List<Path> classes, String... options) {
    var args = new ArrayList<>(List.of(options));
    args.add("-verbose:package");
    classes.forEach(file -> args.add(file.toString()));
    return EDGE.matcher(Tools.run("jdeps", args))
        .results()
        .map(m -> new Use(m.group(1), m.group(2)))
        .distinct()
        .toList();
  }

  private static Set<String> api(String module) throws IOException {
    return descriptor(module).exports().stream()
        .filter(e -> !e.isQualified())
        .map(Exports::source)
        .collect(toSet());
  }

  private static Set<String> packages(String... moduleLists) throws IOException {
    var packages = new HashSet<String>();
    for (String module : words(moduleLists).toList()) {
      for (Path file : classes(module)) {
        packages.add(
            output(module).relativize(file.getParent()).toString().replaceAll("[/\\\\]", "."));
      }
    }
    return packages;
  }

  private static List<Path> classes(String module) throws IOException {
    try (Stream<Path> files = Files.walk(output(module))) {
      return files
          .filter(file -> file.toString().endsWith(".class") && !file.endsWith("module-info.class"))
          .toList();
    }
  }

  private static ModuleDescriptor descriptor(String module) throws IOException {
    try (var in = Files.newInputStream(output(module).resolve("module-info.class"))) {
      return ModuleDescriptor.read(in);
    }
  }

  private static Path output(String module) {
    return ROOT.resolve(module).resolve("target/classes");
  }

  private static boolean isWithin(String name, String parent) {
    return (name + ".").startsWith(parent + ".");
  }

  /** An empty cell of a table arrives as null. */
  private static Stream<String> words(String... lists) {
    return Stream.of(lists)
        .filter(list -> list != null)
        .flatMap(list -> Stream.of(list.split(" ", -1)));
  }
}
