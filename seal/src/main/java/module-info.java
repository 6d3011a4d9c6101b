/** Reads and writes the parameters, keys and ciphertexts of Microsoft SEAL 4. */
@org.jspecify.annotations.NullMarked
module org.polyring.seal {
  requires transitive org.polyring.schemes;
  requires org.polyring;
  requires com.github.luben.zstd_jni;
  requires org.bouncycastle.provider;
  requires static transitive org.jspecify;

  exports org.polyring.seal;
}
