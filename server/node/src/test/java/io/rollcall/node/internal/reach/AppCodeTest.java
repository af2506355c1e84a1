package io.rollcall.node.internal.reach;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AppCodeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # inspect | main class | stack, innermost first | position
      | com.acme.boot.Main | java.lang.Thread com.zaxxer.Pool com.acme.orders.Dao com.acme.boot.Main | 2
      | com.acme.Main | com.vendor.Client com.acme.Dao | 1
      | com.acme.Main | org.springframework.Web com.vendor.Client java.lang.Thread | 1
      com.vendor | com.acme.Main | com.acme.Dao com.vendor.Client | 1
      com.vendor | com.acme.Main | com.vendorx.Client com.acme.Dao | 1
      | com.acme.Main | com.acme.Dao$$SpringCGLIB$$0 jdk.proxy2.$Proxy7 com.acme.Web | 2
      | org.apache.catalina.startup.Bootstrap | org.apache.catalina.Valve shop.Servlet | 1
      | org.apache.catalina.startup.Bootstrap | org.apache.catalina.Valve java.lang.Thread | -1
      | org.apache.zookeeper.server.Main | org.apache.commons.Io org.apache.zookeeper.Watcher | 1
      | io.github.ada.Main | io.github.bob.Library io.github.ada.Work | 1
      | kafka.Kafka | org.apache.kafka.Selector kafka.network.Processor | 1
      | Main | java.lang.Thread Main | 1
      | io.rollcall.examples.Shop | io.rollcall.node.internal.Observed io.rollcall.examples.Store | 1
      """)
  void theApplicationsFrameIsTheInnermostOfTheSurestPackage(
      String inspect, String mainClass, String stack, int position) {
    AppCode app = new AppCode(inspect == null ? List.of() : List.of(inspect), mainClass);
    List<String> classes = List.of(stack.split(" "));
    assertThat(app.appFrame(classes.size(), classes::get)).isEqualTo(position);
  }
}
