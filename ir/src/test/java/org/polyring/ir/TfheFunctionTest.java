package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.ir.Cggi.SMALL;
import static org.polyring.ir.Cggi.assertRefused;
import static org.polyring.ir.Cggi.example;

import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.polyring.CoefficientType.Signedness;
import org.polyring.ir.EncryptedFunction.Options;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluationKeys;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** The roles of a cggi function, and what they are set up with. */
class TfheFunctionTest {
  private static final Options BYTES = SMALL.sourceTypes("(i8, i8) -> i8");

  private final TfheFunction client = example("adder", BYTES).tfhe();
  private final TfheSecretKey key = client.newSecretKey();
  private final TfheEvaluationKeys keys = key.evaluationKeys();
  private final TfheFunction.Evaluator server = example("adder", SMALL).tfhe().evaluator(keys);

  @Test
  void theServerNeedsNoSourceTypesAndResultsServeAsInputs() {
    List<TfheCiphertext> sum = server.evaluate(client.encrypt(key, 43, 8));
    var twice = new ArrayList<>(sum);
    twice.addAll(client.encrypt(key.publicKey(), 0, 7).subList(8, 16));
    assertEquals(List.of(BigInteger.valueOf(58)), client.decrypt(key, server.evaluate(twice)));
  }

  @Test
  void theClientNeedsNoSignsAndNoneOfTheServersArguments() {
    String text = """
        func.func @f(%k: i8, %a: !c8) -> !c8 {
          %r = cggi.max %a, %k : (!c8, i8) -> !c8
          return %r : !c8
        }""";
    TfheFunction own = Cggi.compile(text, SMALL).tfhe();
    TfheFunction.Evaluator other =
        Cggi.compile(text, SMALL.signedness(Signedness.SIGNED)).tfhe().evaluator(keys);
    List<Object> due = List.of(BigInteger.valueOf(-3));
    assertEquals(due, own.decrypt(key, other.evaluate(own.encrypt(key, -9), -3)));
    assertEquals(due, own.decrypt(key, other.evaluate(own.encrypt(key, 100, -9), -3)));
    assertRefused(() -> other.evaluate(own.encrypt(key, -9)), "1 cleartext arguments");
  }

  @Test
  void otherCiphertextsAreRefused() {
    List<TfheCiphertext> inputs = client.encrypt(key, 1, 2);
    assertRefused(() -> server.evaluate(inputs.subList(0, 15)), "takes 16 ciphertexts");
    assertRefused(() -> client.decrypt(key, inputs), "takes 8 ciphertexts");
    assertRefused(
        () -> server.evaluate(Collections.nCopies(16, client.scheme().encrypt(1, 2, key))),
        "from 0 to 2");
    try (TfheSecretKey stranger = client.newSecretKey()) {
      assertRefused(() -> server.evaluate(client.encrypt(stranger, 1, 2)), "secret key");
      assertRefused(() -> client.decrypt(stranger, server.evaluate(inputs)), "secret key");
    }
  }

  @Test
  void eachSchemeNamesTheRolesOfTheOther() {
    EncryptedFunction adder = example("adder", SMALL);
    assertTrue(adder.isTfhe());
    assertRefused(adder::newSecretKey, "tfhe()");
    assertRefused(adder::files, "tfhe()");
    EncryptedFunction dot = example("dot_product", Options.DEFAULT);
    assertFalse(dot.isTfhe());
    assertRefused(dot::tfhe, "not in the cggi dialect");
    assertRefused(() -> example("dot_product", BYTES), "cggi");
    assertRefused(() -> Program.parse(Cggi.exampleText("adder")).compile(), "compileEncrypted");
  }

  @Test
  void parametersAreSecureAndHaveFourBitsUnlessAskedOtherwise() {
    assertEquals(
        TfheParameters.UINT4, example("adder", Options.DEFAULT).tfhe().scheme().parameters());
    assertRefused(
        () -> example("adder", Options.DEFAULT.tfheParameters(TfheParameters.TFHE_GO_UINT4)),
        "128-bit");
    assertRefused(() -> example("adder", SMALL.tfheParameters(TfheParameters.GATES)), "four bits");
  }

  @Test
  void independentGatesShareALayerAcrossTheTurnsOfALoop() {
    String explained = example("adder", SMALL).explain();
    assertTrue(explained.endsWith("circuit: 15 lookups in 8 layers\n"), explained);
  }

  @Test
  void theListenerHearsOfEachGate() {
    var heard = new ArrayList<String>();
    example("adder", BYTES)
        .withListener(new EncryptedFunction.Listener() {
          @Override
          public void stepDone(String op, int line, Duration time, double bitsLeft) {
            assertTrue(bitsLeft > 1 && !time.isNegative());
            heard.add(
                Cggi.exampleText("adder").lines().toList().get(line - 1).strip().substring(0, 4));
          }
        })
        .run(1, 2);
    assertEquals(8, Collections.frequency(heard, "%low"));
    assertEquals(7, Collections.frequency(heard, "%hig"));
  }

  @Test
  void theExecutorGetsWork() {
    var tasks = new AtomicInteger();
    Options helped = SMALL.signedness(Signedness.SIGNED).executor(task -> {
      tasks.incrementAndGet();
      task.run();
    });
    assertEquals("[414]", Cggi.run(example("neuron", helped), "[[100,-50,7,-1]]"));
    assertEquals(Runtime.getRuntime().availableProcessors() > 1, tasks.get() > 0);
  }

  @Test
  void theDeviceIsAskedForItsEngine() {
    var idle = new Accelerator() {
      @Override
      public <T> T unwrap(Class<T> type) {
        throw new IllegalArgumentException("this device has no " + type.getSimpleName());
      }

      @Override
      public void close() {}
    };
    assertRefused(
        () -> example("adder", BYTES).withAccelerator(idle).run(1, 2), "this device has no");
  }
}
