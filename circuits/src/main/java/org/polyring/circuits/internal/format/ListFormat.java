package org.polyring.circuits.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;

/**
 * The bytes of a circuit's inputs or results.
 *
 * @param fingerprint that of the plan
 */
public record ListFormat(Kind kind, long fingerprint, Ckks scheme) {
  public void write(List<CkksCiphertext> ciphertexts, OutputStream stream) throws IOException {
    var out = new Sink(stream, kind);
    out.data.writeLong(fingerprint);
    out.list(ciphertexts, ciphertext -> ciphertext.writeTo(out.data));
    out.end();
  }

  public List<CkksCiphertext> read(InputStream stream) throws IOException {
    return Source.read(stream, kind, in -> {
      if (in.data.readLong() != fingerprint) {
        throw new IllegalArgumentException(
            "these ciphertexts belong to another circuit, or to another plan of it; let both sides read the one that writeTo wrote");
      }
      return in.list(() -> scheme.readCiphertext(in.data));
    });
  }
}
