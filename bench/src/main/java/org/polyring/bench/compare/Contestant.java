package org.polyring.bench.compare;

import java.util.List;
import java.util.Locale;

/** Who can take part in a row. */
enum Contestant {
  POLYRING("Polyring", Kind.JAVA),
  JDK_17("Polyring", Kind.JAVA),
  AVX2("Polyring", Kind.JAVA, "-XX:UseAVX=2"),
  NARROW("Polyring", Kind.JAVA, "-XX:MaxVectorSize=16"),
  VECTOR("vector backend", Kind.JAVA, Jvm.VECTOR),
  SCALAR("scalar backend", Kind.JAVA, Jvm.SCALAR),
  NARROW_SCALAR("scalar backend", Kind.JAVA, Jvm.SCALAR + " -XX:MaxVectorSize=16"),
  LARGE_HEAP("Polyring", Kind.JAVA, "-Xmx12g"),
  RINGS("Rings", Kind.JAVA),
  ONE_THREAD("one thread", Kind.TWIN),
  TRANSFORMS("its transforms", Kind.TWIN),
  WHOLE_SWITCH("a whole key switch", Kind.TWIN),
  ENCODING("our encoding", Kind.TWIN),
  COPIES("two plain copies", Kind.TWIN),
  BY_HAND("the same, planned by hand", Kind.TWIN),
  HEXL("HEXL", Kind.CPP),
  SEAL("SEAL", Kind.CPP),
  SEAL_HEXL("SEAL with HEXL", Kind.CPP),
  OPENFHE("OpenFHE", Kind.CPP),
  NTL("NTL", Kind.CPP),
  FLINT("FLINT", Kind.CPP),
  LATTIGO("Lattigo", Kind.GO),
  TFHE_GO("TFHE-go", Kind.GO);

  /** How a contestant is started. */
  enum Kind {
    JAVA,
    /** The twin of the job that {@link Contestant#POLYRING} has loaded, in the same JVM. */
    TWIN,
    CPP,
    GO
  }

  final String label;
  final Kind kind;
  private final String jvmFlags;

  Contestant(String label, Kind kind) {
    this(label, kind, "");
  }

  Contestant(String label, Kind kind, String jvmFlags) {
    this.label = label;
    this.kind = kind;
    this.jvmFlags = jvmFlags;
  }

  List<String> jvmFlags() {
    return jvmFlags.isEmpty() ? List.of() : List.of(jvmFlags.split(" ", -1));
  }

  boolean isNative() {
    return kind == Kind.CPP || kind == Kind.GO;
  }

  /** The name in options, file names and the drivers' builds. */
  String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
