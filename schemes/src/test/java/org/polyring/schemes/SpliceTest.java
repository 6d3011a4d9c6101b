package org.polyring.schemes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.Fixtures.Writer;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** Parts that each pass their own checksum are refused in another object, or in another order. */
class SpliceTest {
  interface Reader {
    Object read(InputStream in) throws IOException;
  }

  /** Makes objects of one shape. Their bytes are held as strings, a character for each. */
  record Kind(String name, Supplier<Writer> maker, Reader reader) {
    String next() {
      return new String(Fixtures.bytes(maker.get()), ISO_8859_1);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  static List<Kind> kinds() {
    Ckks ckks = Fixtures.ckks(32, 1);
    SecretKey key = ckks.newSecretKey();
    double[] one = {1};
    KeyRequest request = KeyRequest.multiplication().and(KeyRequest.rotations(1));
    Bgv bgv = Bgv.of(BgvParameters.builder().insecureDegree(8).parties(2).build());
    Committee committee = bgv.committee(new byte[32], request);
    Tfhe tfhe = Tfhe.of(TfheParameters.GATES.withInsecureSizes(6, 32));
    TfheSecretKey bits = tfhe.newSecretKey();
    var on = tfhe.evaluator(bits.evaluationKeys());
    return List.of(
        new Kind("secret key", () -> ckks.newSecretKey()::writeTo, ckks::readSecretKey),
        new Kind("public key", () -> ckks.newSecretKey().publicKey()::writeTo, ckks::readPublicKey),
        new Kind(
            "evaluation keys",
            () -> key.evaluationKeys(request)::writeTo,
            ckks::readEvaluationKeys),
        new Kind("seeded ciphertext", () -> ckks.encrypt(one, key)::writeTo, ckks::readCiphertext),
        new Kind(
            "ciphertext", () -> ckks.encrypt(one, key.publicKey())::writeTo, ckks::readCiphertext),
        new Kind("share", () -> committee.newParty().firstShare()::writeTo, bgv::readShare),
        new Kind("key piece", () -> pieceAndKey(committee).get(0), bgv::readKeyPiece),
        new Kind("threshold key", () -> pieceAndKey(committee).get(1), bgv::readThresholdKey),
        new Kind("TFHE secret key", () -> tfhe.newSecretKey()::writeTo, tfhe::readSecretKey),
        new Kind(
            "TFHE evaluation keys", () -> bits.evaluationKeys()::writeTo, tfhe::readEvaluationKeys),
        new Kind(
            "TFHE ciphertext",
            () -> on.not(tfhe.encryptBit(true, bits))::writeTo,
            tfhe::readCiphertext),
        new Kind(
            "TFHE integer", () -> tfhe.encryptInteger(201, 8, bits)::writeTo, tfhe::readInteger));
  }

  private static List<Writer> pieceAndKey(Committee committee) {
    Party alice = committee.newParty(), bob = committee.newParty();
    List<Share> first = List.of(alice.firstShare(), bob.firstShare());
    SecretKey a = alice.secretKey(), b = bob.secretKey();
    KeyPiece toBob = List.copyOf(committee.keyPieces(a, first, 2).values()).get(0);
    ThresholdKey key =
        committee.thresholdKey(a, List.copyOf(committee.keyPieces(b, first, 2).values()));
    return List.of(toBob::writeTo, key::writeTo);
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void splicedAndReorderedPartsAreRefused(Kind kind) throws IOException {
    String a = kind.next(), b = kind.next();
    InputStream both = stream(a + b);
    kind.reader.read(both);
    assertEquals(b.length(), both.available());
    List<Function<String, List<String>>> cuts =
        List.of(whole -> cut(whole, "PLYS"), whole -> cut(whole, "PLY[RS]"), SpliceTest::sections);
    int caughtLast = 0;
    for (var cut : cuts) {
      for (String forged : mixtures(cut.apply(a), cut.apply(b))) {
        if (!forged.equals(a) && !forged.equals(b)) {
          var refusal =
              assertThrows(IllegalArgumentException.class, () -> kind.reader.read(stream(forged)));
          caughtLast +=
              String.valueOf(refusal.getMessage()).contains("do not belong together") ? 1 : 0;
        }
      }
    }
    assertTrue(caughtLast > 0);
  }

  /** Each part replaced, each tail replaced, each pair swapped, and each part moved to the end. */
  private static List<String> mixtures(List<String> a, List<String> b) {
    assertEquals(a.size(), b.size());
    int n = a.size();
    var mixtures = new ArrayList<String>();
    for (int i = 0; i < n; i++) {
      var replaced = new ArrayList<>(a);
      replaced.set(i, b.get(i));
      mixtures.add(String.join("", replaced));
      mixtures.add(String.join("", a.subList(0, i)) + String.join("", b.subList(i, n)));
      var moved = new ArrayList<>(a);
      Collections.rotate(moved.subList(i, n - 1), -1);
      mixtures.add(String.join("", moved));
      for (int j = 0; j < i; j++) {
        var swapped = new ArrayList<>(a);
        Collections.swap(swapped, i, j);
        mixtures.add(String.join("", swapped));
      }
    }
    return mixtures;
  }

  /** Cuts before each magic number, and before the last checksum. */
  private static List<String> cut(String whole, String magic) {
    int end = whole.length() - Integer.BYTES;
    var parts = new ArrayList<>(List.of(whole.substring(0, end).split("(?=" + magic + ")", -1)));
    parts.add(whole.substring(end));
    return parts;
  }

  /** Also cuts after each CRC-32C, and so between the rows of a polynomial. */
  private static List<String> sections(String whole) {
    var sections = new ArrayList<String>();
    for (String part : cut(whole, "PLY[RS]")) {
      ByteBuffer bytes = ByteBuffer.wrap(part.getBytes(ISO_8859_1));
      var crc = new CRC32C();
      int start = 0;
      while (bytes.remaining() > Integer.BYTES) {
        crc.update(bytes.get());
        if (bytes.getInt(bytes.position()) == (int) crc.getValue()) {
          bytes.getInt();
          sections.add(part.substring(start, bytes.position()));
          start = bytes.position();
          crc.reset();
        }
      }
      if (start < part.length()) {
        sections.add(part.substring(start));
      }
    }
    return sections;
  }

  private static InputStream stream(String bytes) {
    return new ByteArrayInputStream(bytes.getBytes(ISO_8859_1));
  }
}
