package org.polyring.ir;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.DigestInputStream;
import java.security.DigestOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.polyring.ir.internal.syntax.Digests;

/** The start of a file of ciphertexts: whose they are, and in which role. It frames the rest. */
final class FileHeader {
  /** Files hold the codes, so these never change. */
  enum Role {
    INPUTS(1),
    RESULTS(2);

    private final byte code;

    Role(int code) {
      this.code = (byte) code;
    }
  }

  interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }

  interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  static final int MAGIC_BYTES = 4;

  private static final byte[] MAGIC = {'P', 'L', 'Y', 'F'};
  private static final byte VERSION = 1;
  private static final int DIGEST_BYTES = 32;

  // Where each field starts.
  private static final int VERSION_AT = MAGIC_BYTES;
  private static final int ROLE_AT = VERSION_AT + 1;
  private static final int COUNT_AT = ROLE_AT + 1;
  private static final int PROGRAM_AT = COUNT_AT + Integer.BYTES;
  private static final int CHOICES_AT = PROGRAM_AT + DIGEST_BYTES;
  private static final int CHECKSUM_AT = CHOICES_AT + DIGEST_BYTES;
  private static final int BYTES = CHECKSUM_AT + Integer.BYTES;

  private final Role role;
  private final int count;
  private final byte[] bytes = new byte[BYTES];

  FileHeader(Role role, int count, byte[] program, byte[] choices) {
    this.role = role;
    this.count = count;
    ByteBuffer fields = ByteBuffer.wrap(bytes);
    fields.put(MAGIC).put(VERSION).put(role.code).putInt(count).put(program).put(choices);
    fields.putInt(checksum(bytes));
  }

  static boolean isMagic(byte[] start) {
    return Arrays.equals(start, MAGIC);
  }

  int count() {
    return count;
  }

  /** Writes a whole file: this header, so many ciphertexts, and the digest. */
  void write(OutputStream out, int ciphertexts, Writer body) throws IOException {
    require(
        ciphertexts == count,
        "the file must hold %s ciphertexts, but got %s".formatted(count, ciphertexts));
    var digested = new DigestOutputStream(out, Digests.sha256());
    digested.write(bytes);
    body.writeTo(digested);
    out.write(digested.getMessageDigest().digest());
  }

  /** Reads a whole file, and refuses any header but this one. */
  <T> T read(InputStream in, Reader<T> body) throws IOException {
    var digested = new DigestInputStream(in, Digests.sha256());
    expect(digested);
    T ciphertexts = body.read(digested);
    require(
        Arrays.equals(digested.getMessageDigest().digest(), in.readNBytes(DIGEST_BYTES)),
        "the file was cut or its ciphertexts were changed after it was written; get a new copy");
    return ciphertexts;
  }

  /** Reads as many ciphertexts as the header counts. */
  <T> List<T> readEach(InputStream in, Reader<? extends T> ciphertext) throws IOException {
    var all = new ArrayList<T>();
    while (all.size() < count) {
      all.add(ciphertext.read(in));
    }
    return List.copyOf(all);
  }

  private void expect(InputStream in) throws IOException {
    byte[] found = in.readNBytes(BYTES);
    require(
        isMagic(Arrays.copyOf(found, MAGIC_BYTES)),
        "it is no file of ciphertexts; give one that encrypt or evaluate wrote");
    if (found.length > VERSION_AT && found[VERSION_AT] != VERSION) {
      throw new IllegalArgumentException(
          "the file has format version %d, and this release reads %d; use a later one"
              .formatted(Byte.toUnsignedInt(found[VERSION_AT]), VERSION));
    }
    require(
        found.length == BYTES && ByteBuffer.wrap(found).getInt(CHECKSUM_AT) == checksum(found),
        "the file's header is damaged; get a new copy of the file");
    require(
        agrees(found, PROGRAM_AT, CHOICES_AT),
        "the file was made for another program; use the same program text in every role");
    require(
        agrees(found, CHOICES_AT, CHECKSUM_AT),
        "the file was made for another entry or other defines; give every role the same --entry and --define");
    require(
        agrees(found, ROLE_AT, COUNT_AT),
        role == Role.RESULTS
            ? "the file holds the program's inputs, not its results; evaluate it first"
            : "the file holds the program's results, not its inputs; give what encrypt wrote");
    require(
        agrees(found, COUNT_AT, PROGRAM_AT),
        "the file does not hold the %d ciphertexts that the program needs; make it again"
            .formatted(count));
  }

  private boolean agrees(byte[] found, int from, int to) {
    return Arrays.equals(found, from, to, bytes, from, to);
  }

  private static void require(boolean condition, String refusal) {
    if (!condition) {
      throw new IllegalArgumentException(refusal);
    }
  }

  private static int checksum(byte[] header) {
    var crc = new CRC32C();
    crc.update(header, 0, CHECKSUM_AT);
    return (int) crc.getValue();
  }
}
