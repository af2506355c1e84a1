<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.rollcall</groupId>
    <artifactId>rollcall-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>rollcall-gateway</artifactId>
  <description>The server and the command line</description>

  <dependencies>
    <dependency>
      <groupId>io.rollcall</groupId>
      <artifactId>rollcall-adapter</artifactId>
    </dependency>
    <dependency>
      <groupId>io.rollcall</groupId>
      <artifactId>rollcall-engines</artifactId>
    </dependency>
    <dependency>
      <groupId>io.rollcall</groupId>
      <artifactId>rollcall-node</artifactId>
      <version>${project.version}</version>
      <classifier>unshaded</classifier>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-netty</artifactId>
    </dependency>
    <dependency>
      <groupId>io.grpc</groupId>
      <artifactId>grpc-protobuf-lite</artifactId>
    </dependency>
  </dependencies>
</project>
