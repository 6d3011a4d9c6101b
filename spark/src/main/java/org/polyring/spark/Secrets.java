package org.polyring.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Serialization;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** Keeps secret keys on the driver. A lambda captures one as easily as any other variable. */
final class Secrets {
  private Secrets() {}

  /** Serializes a function as Spark will, and refuses it if a secret key comes back out. It may hold
   * values under insecure parameters only if {@code insecure} is set. */
  static void requireNoneIn(Serializable function, boolean insecure) {
    var bytes = new ByteArrayOutputStream();
    // The function's classes may belong to a loader that ours cannot see.
    Map<String, Class<?>> classes = new HashMap<>();
    try (var out = new ObjectOutputStream(bytes) {
      @Override
      protected void annotateClass(Class<?> type) {
        classes.put(type.getName(), type);
      }
    }) {
      out.writeObject(function);
    } catch (IOException e) {
      throw new IllegalArgumentException("the function cannot be sent to executors: " + e, e);
    }
    byte[] serialized = bytes.toByteArray();
    try (var in = new Inspector(serialized, classes)) {
      if (insecure) {
        Serialization.allowingInsecure(in::readObject);
      } else {
        in.readObject();
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalArgumentException("executors could not read the function: " + e, e);
    } finally {
      Arrays.fill(serialized, (byte) 0);
    }
  }

  private static final class Inspector extends ObjectInputStream {
    private final Map<String, Class<?>> classes;

    Inspector(byte[] bytes, Map<String, Class<?>> classes) throws IOException {
      super(new ByteArrayInputStream(bytes));
      this.classes = classes;
      enableResolveObject(true);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      Class<?> known = classes.get(type.getName());
      return known != null ? known : super.resolveClass(type);
    }

    @Override
    protected Object resolveObject(Object object) {
      if (object instanceof SecretKey copy) {
        copy.close();
      } else if (object instanceof TfheSecretKey copy) {
        copy.close();
      } else {
        return object;
      }
      throw new IllegalArgumentException(
          "the function holds a secret key, which every executor would get; decrypt on the driver");
    }
  }
}
