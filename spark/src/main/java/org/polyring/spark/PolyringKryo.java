package org.polyring.spark;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Registers each serializable type of Polyring, and arrays of it, with Kryo. A value is then written in
 * its own checked byte form, and not field by field. Name this class in {@code spark.kryo.registrator}.
 * That is enough for {@code spark.kryo.registrationRequired=true}.
 */
public final class PolyringKryo implements KryoRegistrator {
  /** The classes below {@code org.polyring} that values have. Kryo needs these, and some are hidden. */
  private static final List<String> CLASSES = List.of(
      "Ring",
      "Poly",
      "NttPoly",
      "CompactPoly",
      "PreparedPoly",
      "PreparedMatrix",
      "rns.SwitchingKey",
      "schemes.bfv.DefaultBfv",
      "schemes.bfv.DefaultBfv$Encrypted",
      "schemes.bfv.DefaultBfvParameters",
      "schemes.bgv.DefaultBgv",
      "schemes.bgv.DefaultBgv$Encrypted",
      "schemes.bgv.DefaultBgvParameters",
      "schemes.ckks.DefaultCkks",
      "schemes.ckks.DefaultCkks$Encrypted",
      "schemes.ckks.DefaultCkksParameters",
      "schemes.internal.keys.KeySet",
      "schemes.internal.keys.RlwePublicKey",
      "schemes.internal.keys.RlweSecretKey",
      "schemes.internal.sharing.RlweShare",
      "schemes.tfhe.Tfhe",
      "schemes.tfhe.TfheCiphertext",
      "schemes.tfhe.TfheEvaluationKeys",
      "schemes.tfhe.TfheInteger",
      "schemes.tfhe.TfheList",
      "schemes.tfhe.TfheParameters",
      "schemes.tfhe.TfhePublicKey",
      "schemes.tfhe.TfheResult",
      "schemes.tfhe.TfheSecretKey",
      "circuits.Circuit",
      "ir.Diagnostic",
      "spark.SparkProgram",
      "spark.SparkScheme");

  /** For Spark, which makes one by reflection. */
  public PolyringKryo() {}

  @Override
  public void registerClasses(Kryo kryo) {
    for (String name : CLASSES) {
      register(kryo, load("org.polyring." + name));
    }
    // The types of columns of cells. Spark sends them when it reads a file's schema, yet leaves
    // them out.
    kryo.register(DataTypes.BinaryType.getClass());
    kryo.register(ArrayType.class);
  }

  /** Its supertypes too, since an array's type is mostly an interface. */
  private static void register(Kryo kryo, @Nullable Class<?> type) {
    if (type == null
        || !type.getName().startsWith("org.polyring.")
        || !Serializable.class.isAssignableFrom(type)) {
      return;
    }
    kryo.register(type, new JavaSerializer());
    kryo.register(type.arrayType());
    register(kryo, type.getSuperclass());
    for (Class<?> implemented : type.getInterfaces()) {
      register(kryo, implemented);
    }
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, PolyringKryo.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(
          name + " is missing; polyring-spark needs all its dependencies, at its own version", e);
    }
  }
}
