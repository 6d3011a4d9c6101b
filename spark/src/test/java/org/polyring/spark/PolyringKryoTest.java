package org.polyring.spark;

import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.IOException;
import java.io.Serializable;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.Ring;
import org.polyring.circuits.Circuit;
import org.polyring.ir.Program;
import org.polyring.schemes.Scheme;

class PolyringKryoTest {
  /** The registrator lists its classes by name, so this finds one that is new or renamed. */
  @ParameterizedTest
  @ValueSource(classes = {Ring.class, Scheme.class, Circuit.class, Program.class})
  void everyValueOfAModuleIsRegistered(Class<?> member) throws Exception {
    var kryo = new Kryo();
    kryo.setRegistrationRequired(true);
    new PolyringKryo().registerClasses(kryo);
    var values = new ArrayList<Class<?>>();
    for (String name : classesBeside(member)) {
      Class<?> type = Class.forName(name, false, member.getClassLoader());
      if (isValue(type)) {
        values.add(type);
        assertInstanceOf(JavaSerializer.class, kryo.getSerializer(type), name);
        assertNotNull(kryo.getRegistration(type.arrayType()), name);
      }
    }
    assertTrue(values.size() > 0);
  }

  /** Not a serial form, nor serializable only because a type of the JDK is. */
  private static boolean isValue(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && Stream.of(Enum.class, Throwable.class, Key.class)
            .noneMatch(jdk -> jdk.isAssignableFrom(type))
        && Arrays.stream(type.getDeclaredMethods())
            .noneMatch(method -> method.getName().equals("readResolve"));
  }

  private static List<String> classesBeside(Class<?> member)
      throws IOException, URISyntaxException {
    Path location =
        Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    if (Files.isDirectory(location)) {
      return classesBelow(location);
    }
    try (FileSystem jar = FileSystems.newFileSystem(location)) {
      return classesBelow(jar.getPath("/"));
    }
  }

  private static List<String> classesBelow(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root.resolve("org"))) {
      return files
          .map(file -> root.relativize(file).toString())
          .filter(name -> name.endsWith(".class"))
          .map(name -> name.replaceAll("\\.class$", "").replaceAll("[/\\\\]", "."))
          .toList();
    }
  }
}
