package io.rollcall.node.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.rollcall.node.internal.config.NodeConfig;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentOptionsTest {
  @Test
  void budgetsAreOptionsAndVariables() {
    NodeConfig config =
        AgentOptions.parse(
            "server=a:1,workers=3,deadline_ms=1500", Map.of("ROLLCALL_MAX_FRAGMENTS", "7"));
    assertThat(config.workers()).isEqualTo(3);
    assertThat(config.maxFragments()).isEqualTo(7);
    assertThat(config.deadline()).hasMillis(1500);
    for (String bad : List.of("workers=0", "workers=many", "max_fragments=-1", "deadline_ms=0")) {
      assertThatThrownBy(() -> AgentOptions.parse("server=a:1," + bad, Map.of()))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("must be");
    }
  }

  @Test
  void optionsWinOverVariables() {
    NodeConfig config =
        AgentOptions.parse(
            "server=a:1;[::1]:2;c, id=web-1,labels=zone=a;rule=x=y,memory=8M",
            Map.of(
                "ROLLCALL_ID",
                "other",
                "ROLLCALL_SERVICE",
                "web",
                "ROLLCALL_PORT",
                "tcp://10.0.0.1:8765"));
    assertThat(config.servers())
        .containsExactly(
            InetSocketAddress.createUnresolved("a", 1),
            InetSocketAddress.createUnresolved("::1", 2),
            InetSocketAddress.createUnresolved("c", 8765));
    assertThat(config.id()).isEqualTo("web-1");
    assertThat(config.service()).isEqualTo("web");
    assertThat(config.labels()).isEqualTo(Map.of("zone", "a", "rule", "x=y"));
    assertThat(config.memoryBudget()).isEqualTo(8 << 20);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                                 | needs a server
          server=a:1,b:2                         | must be name=value, not 'b:2'
          server=a:70000                         | must be HOST:PORT, not 'a:70000'
          server=http://a:1                      | must be HOST:PORT
          server=a,sever=b                       | no option 'sever'
          server=a,server=b                      | given twice
          server=a,id=                           | id must be 1 to 200
          server=a,labels=zone                   | label must be name=value
          server=a,memory=64                     | at least 1 MB
          server=a,memory=999999999999999999g    | a size such as 64m
          """)
  void saysWhatIsWrong(String options, String complaint) {
    assertThatThrownBy(() -> AgentOptions.parse(options, Map.of()))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(complaint);
  }
}
