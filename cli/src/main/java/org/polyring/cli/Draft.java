package org.polyring.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * A file that is being written, under a hidden name beside the one that it is meant to have.
 *
 * <p>Its writer holds a lock on it, which the system releases however that process ends. So a draft
 * that has contents and no lock is stale.
 *
 * <p>Its name is {@code .polyring-} and a UUID. It is synced and then renamed. The folder is synced
 * too where the system can open it, which Windows cannot.
 */
final class Draft implements AutoCloseable {
  private static final String PREFIX = ".polyring-";
  private static final String NAMES = PREFIX + "????????-????-????-????-????????????";

  private final Path path;
  private final FileChannel channel;

  private Draft(Path file, FileAttribute<?>... attributes) throws IOException {
    path = file.resolveSibling(PREFIX + UUID.randomUUID());
    path.toFile().deleteOnExit();
    channel = FileChannel.open(path, Set.of(CREATE_NEW, WRITE), attributes);
    try {
      channel.lock();
    } catch (IOException e) {
      // This volume has no locks, so no other command can get one and take the draft for stale.
    }
  }

  static Draft of(Path file) throws IOException {
    return new Draft(file);
  }

  /** Returns a draft that only its owner can read. */
  static Draft forOwner(Path file) throws IOException {
    var draft = new Draft(file, OwnerOnly.attributes(file));
    try {
      OwnerOnly.enforce(draft.path);
      return draft;
    } catch (IOException e) {
      draft.close();
      throw e;
    }
  }

  /** Deletes a folder's stale drafts, except those that the user has named as inputs. */
  static void deleteStale(Path folder, List<Path> inputs) {
    try (var drafts = Files.newDirectoryStream(folder, NAMES)) {
      for (Path draft : drafts) {
        if (inputs.stream().noneMatch(input -> input.endsWith(draft.getFileName()))) {
          deleteIfStale(draft);
        }
      }
    } catch (IOException | DirectoryIteratorException e) {
      // A folder that cannot be listed may still take files. If not, writing says why.
    }
  }

  private static void deleteIfStale(Path draft) {
    if (!Files.isRegularFile(draft, NOFOLLOW_LINKS)) {
      return;
    }
    try (var channel = FileChannel.open(draft, WRITE, NOFOLLOW_LINKS)) {
      // An empty draft holds no secret, and its writer may be about to lock it.
      if (channel.size() > 0 && channel.tryLock() != null) {
        Files.delete(draft);
      }
    } catch (IOException | OverlappingFileLockException e) {
      // It is another user's, or in use, or already gone.
    }
  }

  /** Returns the way to write it. The stream has no buffer, and must stay open. */
  OutputStream stream() {
    return Channels.newOutputStream(channel);
  }

  /** Returns once the contents are on the disk. */
  void sync() throws IOException {
    channel.force(true);
  }

  /** Gives the draft its name, and returns once that is on the disk too. */
  void rename(Path file, boolean replace) throws IOException {
    if (replace) {
      Files.move(path, file, StandardCopyOption.ATOMIC_MOVE);
    } else {
      Files.move(path, file);
    }
    try (var folder = FileChannel.open(file.toAbsolutePath().resolveSibling("."), READ)) {
      folder.force(true);
    } catch (AccessDeniedException e) {
      // Windows opens no folder, and no system opens one that may only be written to.
    }
  }

  /** Deletes the draft, unless it has been given its name. */
  @Override
  public void close() {
    try (channel) {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      // It is stale now, so the next command in its folder deletes it.
    }
  }
}
