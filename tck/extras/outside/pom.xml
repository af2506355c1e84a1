<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.acme</groupId>
  <artifactId>shop</artifactId>
  <version>1</version>
  <description>A user's project, which OutsideProjectIT builds outside the checkout</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <rollcall.version>0.1.0</rollcall.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.rollcall</groupId>
      <artifactId>rollcall-driver</artifactId>
      <version>${rollcall.version}</version>
    </dependency>
    <dependency>
      <groupId>io.rollcall</groupId>
      <artifactId>rollcall-node</artifactId>
      <version>${rollcall.version}</version>
    </dependency>
    <dependency>
      <groupId>io.rollcall</groupId>
      <artifactId>rollcall-adapter</artifactId>
      <version>${rollcall.version}</version>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
