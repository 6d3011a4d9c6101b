package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

@Isolated // One test sets a system property.
class SerializationTest {
  private static final Ckks TOY = Fixtures.ckks(8, 1);

  static List<Object> insecure() {
    var values = new ArrayList<Object>();
    Bgv bgv = Bgv.of(BgvParameters.builder().insecureDegree(8).parties(2).build());
    for (Scheme<?, ?> scheme : List.of(TOY, bgv, Fixtures.bfv(8, 1))) {
      SecretKey key = scheme.newSecretKey();
      values.addAll(List.of(scheme.parameters(), scheme, key, key.publicKey()));
      values.add(key.evaluationKeys(KeyRequest.multiplication()));
    }
    values.add(TOY.encrypt(new double[] {1}, TOY.newSecretKey()));
    values.add(
        bgv.committee(new byte[32], KeyRequest.multiplication()).newParty().firstShare());
    Tfhe tfhe = Tfhe.of(TfheParameters.GATES.withInsecureSizes(6, 32));
    TfheSecretKey key = tfhe.newSecretKey();
    values.addAll(List.of(tfhe.parameters(), tfhe, key, key.evaluationKeys()));
    values.addAll(List.of(tfhe.encryptBit(true, key), tfhe.encryptInteger(5, 8, key)));
    return values;
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("insecure")
  void whatIsInsecureOpensOnlyWhileTheReaderAllowsIt(Object value) throws Exception {
    assertRefused(value);
    assertInstanceOf(value.getClass(), Serialization.allowingInsecure(() -> copy(value)));
    assertRefused(value);
  }

  @Test
  void whatIsSecureNeedsNoLeave() throws Exception {
    CkksParameters parameters = CkksParameters.builder().depth(0).build();
    assertEquals(parameters, copy(parameters));
    assertEquals(TfheParameters.GATES, copy(TfheParameters.GATES));
    assertEquals(TfheParameters.ORIGINAL, copy(TfheParameters.ORIGINAL));
  }

  @Test
  void leaveNestsAndEndsWithAFailure() throws Exception {
    assertEquals(TOY.parameters(), Serialization.allowingInsecure(() -> {
      Serialization.allowingInsecure(() -> copy(TOY));
      return copy(TOY.parameters());
    }));
    assertThrows(IOException.class, () -> Serialization.allowingInsecure(() -> copy(new Object())));
    assertRefused(TOY);
  }

  @Test
  void leaveDoesNotReachOtherThreads() throws Exception {
    Serialization.allowingInsecure(
        () -> CompletableFuture.runAsync(() -> assertRefused(TOY), task -> new Thread(task).start())
            .join());
  }

  @Test
  void thePropertyAllowsItInTheWholeJvm() throws Exception {
    System.setProperty("polyring.deserializeInsecure", "true");
    try {
      assertEquals(TOY.parameters(), copy(TOY.parameters()));
    } finally {
      System.clearProperty("polyring.deserializeInsecure");
    }
    assertRefused(TOY);
  }

  private static void assertRefused(Object value) {
    String message =
        assertThrows(InvalidObjectException.class, () -> copy(value)).getMessage();
    assertTrue(message.contains("Serialization.allowingInsecure"), message);
    assertTrue(message.contains("-Dpolyring.deserializeInsecure=true"), message);
  }

  private static Object copy(Object value) throws IOException, ClassNotFoundException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
