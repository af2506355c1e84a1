package com.acme.web;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.LogManager;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.web.context.WebServerApplicationContext;
import org.springframework.boot.web.embedded.netty.NettyReactiveWebServerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Spring MVC on Jetty, or with spring.main.web-application-type=reactive WebFlux on Netty. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration(exclude = DataSourceAutoConfiguration.class)
@RestController
public class WebApplication {
  public static void main(String[] args) {
    WebServerApplicationContext context =
        (WebServerApplicationContext) SpringApplication.run(WebApplication.class, args);
    System.out.println("port " + context.getWebServer().getPort());
  }

  @Bean
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  NettyReactiveWebServerFactory netty() {
    return new NettyReactiveWebServerFactory();
  }

  @GetMapping("/orders/{id}")
  String order(@PathVariable int id) {
    if (id == 0) {
      throw new IllegalStateException("No such order");
    }
    return "order " + id;
  }

  @GetMapping("/quote")
  CompletableFuture<String> quote() {
    return CompletableFuture.supplyAsync(
        () -> "42", CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS));
  }

  @GetMapping("/log/{customer}")
  String log(@PathVariable String customer) {
    LogManager.getLogger("acme.log4j").info("Hello {}", customer);
    LogManager.getLogger("acme.log4j").warn("Late for {}, password={}", customer, "hunter2");
    org.slf4j.LoggerFactory.getLogger("acme.slf4j").error("Failed", new ArithmeticException());
    java.util.logging.Logger.getLogger("acme.jdk").warning("Bridged");
    return "logged";
  }
}
