package org.polyring.bench.compare;

import java.util.List;
import java.util.Locale;

/** Who can take part in a row. */
enum Contestant {
  POLYRING("Polyring"),
  JDK_17("Polyring"),
  AVX2("Polyring", "-XX:UseAVX=2"),
  NARROW("Polyring", "-XX:MaxVectorSize=16"),
  VECTOR("vector backend", Jvm.VECTOR),
  SCALAR("scalar backend", Jvm.SCALAR),
  NARROW_SCALAR("scalar backend", Jvm.SCALAR + " -XX:MaxVectorSize=16"),
  TWO_THREADS("two threads"),
  ONE_THREAD("one thread"),
  TRANSFORMS("its transforms"),
  RINGS("Rings"),
  HEXL("HEXL"),
  SEAL("SEAL"),
  SEAL_HEXL("SEAL with HEXL"),
  NTL("NTL"),
  FLINT("FLINT");

  final String label;
  private final String jvmFlags;

  Contestant(String label) {
    this(label, "");
  }

  Contestant(String label, String jvmFlags) {
    this.label = label;
    this.jvmFlags = jvmFlags;
  }

  List<String> jvmFlags() {
    return jvmFlags.isEmpty() ? List.of() : List.of(jvmFlags.split(" ", -1));
  }

  boolean isNative() {
    return switch (this) {
      case HEXL, SEAL, SEAL_HEXL, NTL, FLINT -> true;
      default -> false;
    };
  }

  /** The name in options, file names and the drivers' CMake file. */
  String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
