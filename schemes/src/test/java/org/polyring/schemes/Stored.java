package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.polyring.schemes.Fixtures.Writer;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheList;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfhePublicKey;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** The bytes of one tiny object, and the reader for them. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares these.
record Stored(byte[] bytes, Reader reader) {
  interface Reader {
    Writer read(InputStream in) throws IOException;
  }

  /** One object of each kind. */
  static List<Stored> samples() {
    return Stream.concat(ofRingSchemes().stream(), ofTfhe().stream()).toList();
  }

  private static List<Stored> ofTfhe() {
    Tfhe tfhe = Tfhe.of(TfheParameters.GATES.withInsecureSizes(2, 32));
    TfheSecretKey secret = tfhe.newSecretKey();
    TfheEvaluator on = tfhe.evaluator(secret.evaluationKeys());
    TfhePublicKey key = secret.publicKey();
    TfheInteger x = tfhe.encryptSigned(-3, 3, secret);
    TfheList list =
        tfhe.newList().addBit(true).addSigned(-3, 3).addInteger(9, 70).encrypt(key);
    return List.of(
        of(x::writeTo, in -> tfhe.readInteger(in)::writeTo),
        of(key::writeTo, in -> tfhe.readPublicKey(in)::writeTo),
        of(list::writeTo, in -> tfhe.readList(in)::writeTo),
        of(on.compact(x)::writeTo, in -> tfhe.readResult(in)::writeTo),
        of(on.compact(x.digits().get(0))::writeTo, in -> tfhe.readResult(in)::writeTo));
  }

  private static List<Stored> ofRingSchemes() {
    Ckks ckks = Fixtures.ckks(8, 1);
    Bgv bgv = Bgv.of(BgvParameters.builder().insecureDegree(8).parties(2).build());
    SecretKey secret = ckks.newSecretKey();
    KeyRequest request = KeyRequest.multiplication().and(KeyRequest.rotations(1).atLevel(0));
    var meeting = new Meeting<>(Fixtures.bgvCommittee(8, 3));
    var joint = meeting.scheme;
    ThresholdKey key = meeting.thresholdKeys(2).get(0);
    var x = joint.encrypt(new long[] {1}, meeting.key);
    return List.of(
        of(meeting.piecesFor(0, 2).get(0)::writeTo, in -> joint.readKeyPiece(in)::writeTo),
        of(key::writeTo, in -> joint.readThresholdKey(in)::writeTo),
        of(
            joint.reencryptionShare(x, key, key.parties(), meeting.key)::writeTo,
            in -> joint.readShare(in)::writeTo),
        of(ckks.parameters()::writeTo, in -> CkksParameters.readInsecure(in)::writeTo),
        of(bgv.parameters()::writeTo, in -> BgvParameters.readInsecure(in)::writeTo),
        of(Fixtures.bfv(8, 1).parameters()::writeTo, in -> BfvParameters.readInsecure(in)::writeTo),
        of(secret::writeTo, in -> ckks.readSecretKey(in)::writeTo),
        of(secret.publicKey()::writeTo, in -> ckks.readPublicKey(in)::writeTo),
        of(secret.evaluationKeys(request)::writeTo, in -> ckks.readEvaluationKeys(in)::writeTo),
        of(ckks.encrypt(new double[] {1}, secret)::writeTo, in -> ckks.readCiphertext(in)::writeTo),
        of(
            bgv.encrypt(new long[] {1}, bgv.newSecretKey().publicKey())::writeTo,
            in -> bgv.readCiphertext(in)::writeTo),
        of(
            bgv.committee(new byte[32], request).newParty().firstShare()::writeTo,
            in -> bgv.readShare(in)::writeTo));
  }

  private static Stored of(Writer value, Reader reader) {
    return new Stored(Fixtures.bytes(value), reader);
  }

  /** The length of the fields, which start at byte 8. */
  int fieldBytes() {
    return ByteBuffer.wrap(bytes).getChar(6);
  }

  /** The bytes with other fields under a valid checksum, which is where a reader is most exposed. */
  byte[] withFields(byte[] fields) {
    int body = 8 + fieldBytes() + 4;
    ByteBuffer result = ByteBuffer.allocate(12 + fields.length + bytes.length - body);
    result.put(bytes, 0, 6).putChar((char) fields.length).put(fields);
    CRC32C crc = new CRC32C();
    crc.update(result.array(), 0, result.position());
    result.putInt((int) crc.getValue()).put(bytes, body, bytes.length - body);
    if (bytes[4] > 1) {
      CRC32 whole = new CRC32();
      whole.update(result.array(), 0, result.capacity() - 4);
      result.putInt(result.capacity() - 4, (int) whole.getValue() * 0x9e3779b1);
    }
    return result.array();
  }

  /** Leaves a stream at the first record of an object. */
  static void skipHeader(InputStream in) throws IOException {
    in.skipNBytes(ByteBuffer.wrap(in.readNBytes(8)).getChar(6) + 4);
  }

  /** Input is refused with our own error, or else is the one encoding of what it reads as. */
  boolean accepts(byte[] input) throws IOException {
    Writer value;
    try {
      value = reader.read(new ByteArrayInputStream(input));
    } catch (IllegalArgumentException refused) {
      return false;
    }
    byte[] written = Fixtures.bytes(value);
    assertArrayEquals(written, Arrays.copyOf(input, written.length));
    return true;
  }
}
