package org.polyring.spark;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;
import org.apache.spark.serializer.KryoRegistrator;

/**
 * Makes Kryo write each serializable type of Polyring in its own checked byte form, and not field by
 * field. Name this class in {@code spark.kryo.registrator}. Other types keep Kryo's usual default.
 */
public final class PolyringKryo implements KryoRegistrator {
  /** For Spark, which makes one by reflection. */
  public PolyringKryo() {}

  @Override
  public void registerClasses(Kryo kryo) {
    kryo.setDefaultSerializer(
        (owner, type) -> isOurs(type) ? new JavaSerializer() : new FieldSerializer<>(owner, type));
    // Spark has registered spark.kryo.classesToRegister by now, with the default before this one.
    for (int id = 0; id < kryo.getNextRegistrationId(); id++) {
      Registration registration = kryo.getRegistration(id);
      if (registration != null && isOurs(registration.getType())) {
        registration.setSerializer(new JavaSerializer());
      }
    }
  }

  private static boolean isOurs(Class<?> type) {
    return type.getName().startsWith("org.polyring.") && Serializable.class.isAssignableFrom(type);
  }
}
