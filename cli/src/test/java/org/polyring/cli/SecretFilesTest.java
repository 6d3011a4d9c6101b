package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only its owner can read a secret key, and no draft of one stays behind. */
class SecretFilesTest {
  /** Writes the draft of a secret, says so, and waits to be killed. */
  static final class Writer {
    private Writer() {}

    public static void main(String[] args) throws IOException {
      new Outputs().writePrivate(Path.of(args[0]), out -> out.write(1));
      System.out.write('!');
      System.out.flush();
      System.exit(System.in.read());
    }
  }

  @TempDir
  private Path folder;

  private static FileSystem fileSystem(String view) {
    return Jimfs.newFileSystem(
        Configuration.unix().toBuilder().setAttributeViews(view).build());
  }

  private static void assertRefused(Path file) {
    var e = assertThrows(IOException.class, () -> OwnerOnly.enforce(file));
    assertTrue(e.getMessage().contains("choose a folder on another"), e.getMessage());
  }

  private Set<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.collect(Collectors.toSet());
    }
  }

  @Test
  void anAccessControlListNamesTheOwnerAlone() throws IOException {
    try (FileSystem system = fileSystem("acl")) {
      Path file = Files.createFile(system.getPath("s.key"));
      var view = Files.getFileAttributeView(file, AclFileAttributeView.class);
      view.setAcl(List.of(AclEntry.newBuilder()
          .setType(AclEntryType.ALLOW)
          .setPrincipal(system.getUserPrincipalLookupService().lookupPrincipalByGroupName("all"))
          .setPermissions(AclEntryPermission.READ_DATA)
          .build()));
      OwnerOnly.enforce(file);
      assertEquals(
          List.of(view.getOwner()),
          view.getAcl().stream().map(AclEntry::principal).toList());
    }
  }

  @Test
  void aFileSystemWithoutPermissionsIsRefused() throws IOException {
    try (FileSystem system = fileSystem("basic")) {
      assertRefused(Files.createFile(system.getPath("s.key")));
    }
  }

  @Test
  void aVolumeThatIgnoresPermissionsIsRefused() throws IOException {
    try (FileSystem system = fileSystem("posix")) {
      Path file = system.getPath("s.key");
      OwnerOnly.enforce(Files.createFile(file, OwnerOnly.attributes(file)));
      // This is what a FAT volume shows, whatever was asked for.
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
      assertRefused(file);
    }
  }

  @Test
  void aDraftGoesOnceItsWriterIsKilledAndNotBefore() throws Exception {
    Path key = folder.resolve("s.key");
    Process writer = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Writer.class.getName(),
            key.toString())
        .start();
    try {
      assertEquals('!', writer.getInputStream().read());
      new Outputs().claim(List.of(key), List.of());
      assertEquals(1, files().size());
    } finally {
      writer.toHandle().destroyForcibly();
      writer.waitFor();
    }
    assertEquals(1, files().size());
    new Outputs().claim(List.of(key), List.of());
    assertEquals(Set.of(), files());
  }

  @Test
  void nothingButStaleDraftsIsDeleted() throws IOException {
    Path notes = Files.writeString(folder.resolve(".polyring-notes"), "mine");
    Path input = Files.writeString(folder.resolve(".polyring-" + UUID.randomUUID()), "a key");
    Files.writeString(folder.resolve(".polyring-" + UUID.randomUUID()), "stale");
    new Outputs().claim(List.of(folder.resolve("out.ct")), List.of(input));
    assertEquals(Set.of(notes, input), files());
  }
}
