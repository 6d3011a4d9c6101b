module outside {
  requires org.polyring;
  requires org.polyring.ir;
}
