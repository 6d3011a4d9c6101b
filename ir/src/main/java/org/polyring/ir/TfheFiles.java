package org.polyring.ir;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.ir.FileHeader.Role;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheList;
import org.polyring.schemes.tfhe.TfheResult;

/**
 * Writes and reads what goes between the roles of one {@link TfheFunction}, as the command's files hold
 * it. Immutable and thread-safe.
 *
 * <p>A file names its program, its entry, its defines and its role, and ends with a digest of all that
 * it holds. That detects accidents, not forgery. No method closes or flushes its stream, and none reads
 * past the file's last byte.
 */
public final class TfheFiles {
  // The byte that says how a file holds its inputs. Files hold these, so they never change.
  private static final int APART = 1;
  private static final int IN_LISTS = 2;

  private final TfheFunction function;
  private final Tfhe tfhe;
  private final FileHeader inputs;
  private final FileHeader results;

  TfheFiles(TfheFunction function) {
    this.function = function;
    this.tfhe = function.scheme();
    this.inputs = function.header(Role.INPUTS);
    this.results = function.header(Role.RESULTS);
  }

  /**
   * Writes what {@code encrypt} returned.
   *
   * @throws IllegalArgumentException if the function takes another number of ciphertexts
   */
  public void writeInputs(List<TfheCiphertext> ciphertexts, OutputStream out) throws IOException {
    inputs.write(out, ciphertexts.size(), body -> {
      body.write(APART);
      for (TfheCiphertext ciphertext : ciphertexts) {
        ciphertext.writeTo(body);
      }
    });
  }

  /**
   * Writes what {@link TfheFunction#encryptCompact} returned.
   *
   * @throws IllegalArgumentException if the function takes other values
   */
  public void writeCompactInputs(List<TfheList> lists, OutputStream out) throws IOException {
    lists.forEach(list -> requireDigits(list, inputs.count()));
    inputs.write(out, lists.stream().mapToInt(TfheList::size).sum(), body -> {
      body.write(IN_LISTS);
      for (TfheList list : lists) {
        list.writeTo(body);
      }
    });
  }

  /**
   * Reads the ciphertexts to evaluate, in whichever form they were written.
   *
   * @throws IllegalArgumentException if the file is damaged, or is not this function's inputs
   */
  public List<TfheCiphertext> readInputs(InputStream in) throws IOException {
    return inputs.read(in, body -> {
      function.requireHeap(inputs.count());
      return switch (body.read()) {
        case APART -> inputs.readEach(body, tfhe::readCiphertext);
        case IN_LISTS -> fromLists(body);
        default ->
          throw new IllegalArgumentException(
              "the file holds its inputs in no form that this release knows; get a new copy, or use a later release");
      };
    });
  }

  private List<TfheCiphertext> fromLists(InputStream in) throws IOException {
    var ciphertexts = new ArrayList<TfheCiphertext>();
    while (ciphertexts.size() < inputs.count()) {
      TfheList list = tfhe.readList(in);
      requireDigits(list, inputs.count() - ciphertexts.size());
      for (int i = 0; i < list.size(); i++) {
        ciphertexts.add(list.ciphertext(i));
      }
    }
    return List.copyOf(ciphertexts);
  }

  private static void requireDigits(TfheList list, int most) {
    if (list.size() == 0
        || list.size() > most
        || IntStream.range(0, list.size()).anyMatch(list::isInteger)) {
      throw new IllegalArgumentException(
          "a list must hold from 1 to %d bits or digits here; encrypt the arguments again"
              .formatted(most));
    }
  }

  /**
   * Writes what {@link TfheFunction.Evaluator#compact} returned.
   *
   * @throws IllegalArgumentException if the function gives another number of ciphertexts
   */
  public void writeResults(List<TfheResult> compact, OutputStream out) throws IOException {
    results.write(out, compact.size(), body -> {
      for (TfheResult result : compact) {
        result.writeTo(body);
      }
    });
  }

  /**
   * Reads the results, for {@link TfheFunction#decryptCompact}.
   *
   * @throws IllegalArgumentException if the file is damaged, or is not this function's results
   */
  public List<TfheResult> readResults(InputStream in) throws IOException {
    return results.read(in, body -> results.readEach(body, tfhe::readResult));
  }
}
