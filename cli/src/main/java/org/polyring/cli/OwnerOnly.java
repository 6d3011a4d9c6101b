package org.polyring.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Keeps a new file from everyone but its owner, by POSIX permissions or an access control list. */
final class OwnerOnly {
  private static final Set<PosixFilePermission> READ_WRITE =
      PosixFilePermissions.fromString("rw-------");
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private OwnerOnly() {}

  /** Returns the attributes to create the file with. */
  static FileAttribute<?>[] attributes(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(READ_WRITE)}
        : new FileAttribute<?>[0];
  }

  /**
   * Restricts a file that is still empty, and reads the result back: a volume such as FAT takes any
   * permissions, and keeps none.
   *
   * @throws IOException if others could still read the file
   */
  static void enforce(Path file) throws IOException {
    if (!restrict(file)) {
      throw new IOException(
          "its file system cannot keep a secret key from other users; choose a folder on another one");
    }
  }

  private static boolean restrict(Path file) throws IOException {
    var posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (posix != null) {
      return PRIVATE.containsAll(posix.readAttributes().permissions());
    }
    var acl = Files.getFileAttributeView(file, AclFileAttributeView.class);
    if (acl == null) {
      return false;
    }
    AclEntry owner = AclEntry.newBuilder()
        .setType(AclEntryType.ALLOW)
        .setPrincipal(acl.getOwner())
        .setPermissions(EnumSet.allOf(AclEntryPermission.class))
        .build();
    acl.setAcl(List.of(owner));
    // A volume without such lists reports an empty one, or one for everybody.
    return acl.getAcl().stream()
        .map(AclEntry::principal)
        .toList()
        .equals(List.of(owner.principal()));
  }
}
