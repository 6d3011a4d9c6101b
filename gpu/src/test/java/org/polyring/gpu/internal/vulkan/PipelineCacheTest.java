package org.polyring.gpu.internal.vulkan;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyring.gpu.Needs;

class PipelineCacheTest {
  @TempDir
  Path folder;

  private static void openAndClose(Path cache) {
    Needs.device().close();
    new Gpu(new Settings(Driver.REAL, "", Limits.WIDEST, cache, false)).close();
  }

  @Test
  void itIsKeptAndADamagedOneIsReplaced() throws IOException {
    openAndClose(folder);
    Path file;
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> all = files.toList();
      assertEquals(1, all.size());
      file = all.get(0);
    }
    byte[] whole = Files.readAllBytes(file);
    Files.setLastModifiedTime(file, FileTime.fromMillis(0));
    openAndClose(folder);
    assertEquals(0, Files.getLastModifiedTime(file).toMillis(), "the driver had nothing to add");
    for (int length : new int[] {0, 3, whole.length - 1}) {
      Files.write(file, Arrays.copyOf(whole, length));
      openAndClose(folder);
      assertArrayEquals(whole, Files.readAllBytes(file));
    }
  }

  @Test
  void aFolderThatCannotBeMadeIsPassedOver() throws IOException {
    Path obstacle = Files.writeString(folder.resolve("file"), "mine");
    openAndClose(obstacle.resolve("cache"));
    assertEquals("mine", Files.readString(obstacle));
  }
}
