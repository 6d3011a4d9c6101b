package org.polyring.ir;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.List;
import org.polyring.Ring;
import org.polyring.ir.FileHeader.Role;
import org.polyring.ir.internal.client.Passage;
import org.polyring.ir.internal.model.Op;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Scheme;

/**
 * Writes and reads the ciphertexts that go between the roles of one {@link EncryptedFunction}, as the
 * command's files hold them. Immutable and thread-safe.
 *
 * <p>A file names its program, its entry, its defines and its role, and ends with a digest of all that
 * it holds. That detects accidents, not forgery. Ciphertexts that were written one after another with
 * {@link Ciphertext#writeTo} are read too, but they name no program.
 *
 * <p>Of such a file, only these are refused: another number of ciphertexts, other parameters or
 * another secret; an input below its parameter's level, a result above its own, or either with too
 * many polynomials; and as a result, a fresh encryption under the secret key, unless the program
 * may return an argument unchanged.
 *
 * <p>No method closes or flushes its stream, and none reads past the file's last byte.
 */
public final class CiphertextFiles {
  private final Scheme<?, ?> scheme;
  private final Op entry;
  private final FileHeader inputs;
  private final FileHeader results;

  CiphertextFiles(RlweFunction function) {
    this.scheme = function.backend.scheme();
    this.entry = function.function.op();
    this.inputs = function.header(Role.INPUTS);
    this.results = function.header(Role.RESULTS);
  }

  /**
   * Writes what {@code encrypt} returned.
   *
   * @throws IllegalArgumentException if the function takes another number of ciphertexts
   */
  public void writeInputs(List<? extends Ciphertext> ciphertexts, OutputStream out)
      throws IOException {
    write(inputs, ciphertexts, out);
  }

  /**
   * Writes what {@code evaluate} returned.
   *
   * @throws IllegalArgumentException if the function gives another number of ciphertexts
   */
  public void writeResults(List<? extends Ciphertext> ciphertexts, OutputStream out)
      throws IOException {
    write(results, ciphertexts, out);
  }

  /**
   * Reads the ciphertexts to evaluate.
   *
   * @throws IllegalArgumentException if the file is damaged, or is not this function's inputs
   */
  public List<Ciphertext> readInputs(InputStream in) throws IOException {
    var file = new PushbackInputStream(in, FileHeader.MAGIC_BYTES);
    return hasHeader(file) ? read(inputs, file) : inputs.readEach(file, scheme::readCiphertext);
  }

  /**
   * Reads the ciphertexts to decrypt.
   *
   * @throws IllegalArgumentException if the file is damaged, or is not this function's results
   */
  public List<Ciphertext> readResults(InputStream in) throws IOException {
    var file = new PushbackInputStream(in, FileHeader.MAGIC_BYTES);
    if (hasHeader(file)) {
      return read(results, file);
    }
    List<Ciphertext> bare = results.readEach(file, scheme::readCiphertext);
    for (Ciphertext ciphertext : bare) {
      if (isSeeded(ciphertext) && !Passage.mayReturnAnArgument(entry)) {
        throw new IllegalArgumentException(
            "the file holds a fresh encryption, not the program's results; evaluate it first");
      }
    }
    return bare;
  }

  private static void write(
      FileHeader header, List<? extends Ciphertext> ciphertexts, OutputStream out)
      throws IOException {
    header.write(out, ciphertexts.size(), body -> {
      for (Ciphertext ciphertext : ciphertexts) {
        ciphertext.writeTo(body);
      }
    });
  }

  private List<Ciphertext> read(FileHeader header, InputStream in) throws IOException {
    return header.read(in, body -> header.readEach(body, scheme::readCiphertext));
  }

  private static boolean hasHeader(PushbackInputStream file) throws IOException {
    byte[] start = file.readNBytes(FileHeader.MAGIC_BYTES);
    file.unread(start);
    return FileHeader.isMagic(start);
  }

  /** Only a secret key's fresh encryption has a seed for c1, and so is shorter than two polynomials. */
  private static boolean isSeeded(Ciphertext ciphertext) throws IOException {
    var bytes = new ByteArrayOutputStream();
    ciphertext.writeTo(bytes);
    Ring ring = ciphertext.polynomials().get(0).ring();
    return (long) bytes.size() * Byte.SIZE < 2L * ring.degree() * ring.modulus().bitLength();
  }
}
