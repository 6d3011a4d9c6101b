package org.polyring.circuits;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.polyring.circuits.internal.format.Kind;
import org.polyring.circuits.internal.format.ListFormat;
import org.polyring.circuits.internal.format.PlanFormat;
import org.polyring.circuits.internal.program.Client;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.ckks.CkksCiphertext;

/**
 * Writes and reads the ciphertexts that go between the roles of one {@link Circuit}. Immutable and
 * thread-safe.
 *
 * <p>A file names its circuit and its role, and ends with a checksum. That detects accidents, not forgery.
 * Each method refuses what is damaged, or is not this circuit's, with an {@link IllegalArgumentException}.
 * None closes or flushes its stream, and none reads past the file's last byte.
 */
public final class CircuitFiles {
  private final Client client;
  private final ListFormat inputs;
  private final ListFormat results;

  CircuitFiles(Client client) {
    long fingerprint = PlanFormat.fingerprint(client.plan());
    this.client = client;
    this.inputs = new ListFormat(Kind.INPUTS, fingerprint, client.scheme());
    this.results = new ListFormat(Kind.RESULTS, fingerprint, client.scheme());
  }

  /** Writes what {@code encrypt} returned. */
  public void writeInputs(List<? extends Ciphertext> ciphertexts, OutputStream out)
      throws IOException {
    inputs.write(client.requireInputs(ciphertexts), out);
  }

  /** Writes what {@code evaluate} returned. */
  public void writeResults(List<? extends Ciphertext> ciphertexts, OutputStream out)
      throws IOException {
    results.write(client.requireOutputs(ciphertexts), out);
  }

  /** Reads the ciphertexts to evaluate. */
  public List<CkksCiphertext> readInputs(InputStream in) throws IOException {
    return inputs.read(in);
  }

  /** Reads the ciphertexts to decrypt. */
  public List<CkksCiphertext> readResults(InputStream in) throws IOException {
    return results.read(in);
  }
}
