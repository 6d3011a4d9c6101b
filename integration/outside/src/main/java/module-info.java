module outside {
  requires org.polyring;
  requires org.polyring.schemes;
  requires org.polyring.circuits;
  requires org.polyring.ir;
}
