package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.polyring.Ring;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.engine.Engine;
import org.polyring.schemes.internal.engine.Engines;
import org.polyring.schemes.internal.engine.HostBody;
import org.polyring.schemes.internal.engine.Processor;
import org.polyring.schemes.internal.lookup.LookupEngines;
import org.polyring.schemes.internal.lookup.ProcessorEngine;

/**
 * Where the tests' evaluators compute. That is the processor, unless {@code polyring.test.gpu} is set and
 * {@code polyring-gpu} is on the class path. Then it is a device, and the processor repeats each operation
 * of BGV, BFV and CKKS to compare the bits.
 */
public final class EngineUnderTest implements Accelerator {
  public static final Accelerator ENGINE = new EngineUnderTest();

  private final Engines engines;
  private final LookupEngines lookups;

  private EngineUnderTest() {
    if (!Boolean.getBoolean("polyring.test.gpu")) {
      engines = Processor::new;
      lookups = ProcessorEngine::of;
      return;
    }
    Accelerator device = Accelerator.open();
    System.out.println("The evaluators compute on " + device);
    Runtime.getRuntime().addShutdownHook(new Thread(device::close));
    engines = compared(device.unwrap(Engines.class));
    lookups = device.unwrap(LookupEngines.class);
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    return type.cast(type == Engines.class ? engines : lookups);
  }

  @Override
  public void close() {}

  private static Engines compared(Engines device) {
    return (workspace, keys) -> {
      var twins = new Twins(device.engine(workspace, keys), new Processor(workspace, keys));
      return (Engine) Proxy.newProxyInstance(
          Engine.class.getClassLoader(),
          new Class<?>[] {Engine.class},
          (proxy, method, arguments) -> twins.call(method, arguments));
    };
  }

  /** The processor reads the device's bodies as they are, but each has decompositions of its own. */
  private record Twins(Engine device, Engine processor, Map<Body, Body> decompositions) {
    Twins(Engine device, Engine processor) {
      this(device, processor, new WeakHashMap<>());
    }

    synchronized Object call(Method method, Object[] arguments) throws Throwable {
      try {
        Object actual = method.invoke(device, arguments);
        switch (method.getName()) {
          case "release" -> decompositions.remove((Body) arguments[0]);
          case "encryptedZero", "prepare" -> {}
          case "decompose" ->
            decompositions.put((Body) actual, (Body) method.invoke(processor, arguments));
          default -> {
            Object[] own = arguments.clone();
            own[0] = decompositions.containsKey(own[0]) ? decompositions.get(own[0]) : own[0];
            compare(method.getName(), method.invoke(processor, own), actual);
          }
        }
        return actual;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    }

    private static void compare(String operation, Object expected, Object actual) {
      if (expected instanceof HostBody body) {
        Ring ring = body.polynomials().get(0).ring();
        assertEquals(body.polynomials(), ((Body) actual).read(ring), operation);
        return;
      }
      List<?> bodies = (List<?>) expected, others = (List<?>) actual;
      assertEquals(bodies.size(), others.size(), operation);
      for (int i = 0; i < bodies.size(); i++) {
        compare(operation, bodies.get(i), others.get(i));
      }
    }
  }
}
