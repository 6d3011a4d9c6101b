package org.polyring.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.polyring.schemes.Ciphertext;
import picocli.CommandLine.Option;

/**
 * The files that one command writes. Each is written in full under another name, and only then given
 * its own, so that a failure leaves no half file and keeps the old one.
 */
final class Outputs implements AutoCloseable {
  interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  @Option(names = "--force", description = "Replace the files that exist, a secret key too.")
  private boolean force;

  /** The finished draft of each file. */
  private final Map<Path, Path> drafts = new LinkedHashMap<>();

  /** Refuses, before any long work, files that must not be replaced. */
  void claim(List<Path> files, List<Path> inputs) {
    var taken = new ArrayList<>(inputs);
    for (Path file : files) {
      if (taken.stream().anyMatch(other -> isSame(file, other))) {
        throw new IllegalArgumentException(
            file + " is named twice; each output needs a file of its own");
      }
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new IllegalArgumentException("cannot write " + file + " (it is no regular file)");
      }
      if (!force && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new IllegalArgumentException(
            file + " exists; choose another name, or pass --force to replace it");
      }
      if (!Files.isDirectory(folder(file))) {
        throw new IllegalArgumentException("cannot write " + file + " (its folder does not exist)");
      }
      taken.add(file);
    }
  }

  private static boolean isSame(Path a, Path b) {
    try {
      if (Files.exists(a) && Files.exists(b)) {
        return Files.isSameFile(a, b);
      }
      return Objects.equals(a.getFileName(), b.getFileName())
          && Files.isSameFile(folder(a), folder(b));
    } catch (IOException e) {
      // A folder is missing, which is refused in its turn.
      return false;
    }
  }

  private static Path folder(Path file) {
    return file.toAbsolutePath().resolveSibling(".");
  }

  /** Writes and commits a command's only file. */
  void save(Path file, List<Ciphertext> ciphertexts) {
    try (Outputs files = this) {
      files.write(file, out -> {
        for (Ciphertext ciphertext : ciphertexts) {
          ciphertext.writeTo(out);
        }
      });
      files.commit();
    }
  }

  /** Writes a file that only its owner can read, from its first byte on. */
  void writePrivate(Path file, Contents contents) {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      write(
          file,
          contents,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      write(file, contents);
    }
  }

  void write(Path file, Contents contents, FileAttribute<?>... attributes) {
    Path draft = file.resolveSibling(".polyring-" + UUID.randomUUID());
    drafts.put(file, draft);
    draft.toFile().deleteOnExit();
    try (var channel = FileChannel.open(
        draft, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), attributes)) {
      contents.writeTo(Channels.newOutputStream(channel));
      channel.force(true);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Gives every draft its name. */
  void commit() {
    drafts.forEach((file, draft) -> {
      try {
        if (force) {
          Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } else {
          Files.move(draft, file);
        }
      } catch (IOException e) {
        throw failure(file, e);
      }
    });
  }

  private static IllegalArgumentException failure(Path file, IOException e) {
    String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
    return new IllegalArgumentException("cannot write %s (%s)".formatted(file, cause), e);
  }

  /** Deletes the drafts that were not committed. */
  @Override
  public void close() {
    drafts.values().forEach(draft -> draft.toFile().delete());
    drafts.clear();
  }
}
