package org.polyring.examples;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import org.junit.jupiter.api.Test;

/** Clients that are slow or send too much. {@code .ci/seal} runs a real one. */
class ScoringServerTest {
  @Test
  void slowClientsHoldUpNobody() throws IOException {
    try (var server = new ScoringServer(0);
        Socket first = startPost(server, 1);
        Socket second = startPost(server, 1);
        Socket quick = startPost(server, 1)) {
      // Had the quick one waited, the server would have dropped the others by then.
      assertEquals(400, finishPost(quick, 1));
      assertEquals(400, finishPost(first, 1));
      assertEquals(400, finishPost(second, 1));
    }
  }

  @Test
  void aClientThatSendsFarTooMuchHearsWhy() throws IOException {
    try (var server = new ScoringServer(0);
        Socket client = startPost(server, 32 << 20)) {
      assertEquals(413, finishPost(client, 32 << 20));
    }
  }

  private static Socket startPost(ScoringServer server, int bytes) throws IOException {
    URI address = URI.create(server.url());
    var socket = new Socket(address.getHost(), address.getPort());
    String head =
        "POST /score HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + bytes + "\r\n\r\n";
    socket.getOutputStream().write(head.getBytes(US_ASCII));
    return socket;
  }

  /** Sends the body, and gives the answer's status. */
  private static int finishPost(Socket socket, int bytes) throws IOException {
    socket.getOutputStream().write(new byte[bytes]);
    var answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
    return Integer.parseInt(
        answer.readLine().substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length()));
  }
}
