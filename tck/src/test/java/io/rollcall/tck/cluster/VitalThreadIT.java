package io.rollcall.tck.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import io.rollcall.tck.harness.ServerProcess;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class VitalThreadIT {
  private static final String LISTENING = "Listening for transport dt_socket at address: ";

  @Test
  void aServerThatLosesAThreadOfItsPortExits() throws Exception {
    try (ServerProcess server =
        ServerProcess.start(
            "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0")) {
      assertThat(server.jvm().output())
          .contains("every account on this machine may run any statement");
      VirtualMachine debugged =
          attach(server.jvm().output().replaceFirst("(?s).*" + LISTENING + "(\\d+).*", "$1"));
      ObjectReference error =
          debugged.classesByName(OutOfMemoryError.class.getName()).get(0).instances(1).get(0);
      for (ThreadReference thread : debugged.allThreads()) {
        if (thread.name().startsWith("rollcall-io")) {
          thread.stop(error);
        }
      }
      assertThat(server.jvm().awaitExit(Duration.ofSeconds(60))).isEqualTo(70);
      assertThat(server.jvm().output())
          .contains("A thread that serves the port has died. It exits.");
    }
  }

  private static VirtualMachine attach(String port) throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(each -> each.name().endsWith("SocketAttach"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(port);
    return connector.attach(arguments);
  }
}
