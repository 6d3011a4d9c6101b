/** Programs on encrypted vectors of any length, for which the library chooses the parameters. */
@org.jspecify.annotations.NullMarked
module org.polyring.circuits {
  requires transitive org.polyring.schemes;
  requires org.polyring;
  requires static transitive org.jspecify;

  exports org.polyring.circuits;
}
