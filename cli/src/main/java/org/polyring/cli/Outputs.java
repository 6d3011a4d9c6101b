package org.polyring.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  private final Map<Path, Draft> drafts = new LinkedHashMap<>();

  /**
   * Refuses, before any long work, files that must not be replaced. It also deletes the drafts that
   * a killed command has left beside them.
   */
  void claim(List<Path> files, List<Path> inputs) {
    files.forEach(file -> Draft.deleteStale(folder(file), inputs));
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

  /** Refuses, before any long work, a place where others could read a secret. */
  static void requirePrivacy(Path file) {
    try {
      Draft.forOwner(file).close();
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Writes and commits a command's only file. */
  void save(Path file, Contents contents) {
    try (Outputs files = this) {
      files.write(file, contents);
      files.commit();
    }
  }

  /** Writes a file that only its owner can read, from its first byte on. */
  void writePrivate(Path file, Contents contents) {
    try {
      fill(file, Draft.forOwner(file), contents);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  void write(Path file, Contents contents) {
    try {
      fill(file, Draft.of(file), contents);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private void fill(Path file, Draft draft, Contents contents) throws IOException {
    drafts.put(file, draft);
    contents.writeTo(draft.stream());
    draft.sync();
  }

  /** Gives every draft its name. */
  void commit() {
    drafts.forEach((file, draft) -> {
      try {
        draft.rename(file, force);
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
    drafts.values().forEach(Draft::close);
    drafts.clear();
  }
}
