<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>rollcall</id>
  <baseDirectory>rollcall</baseDirectory>

  <fileSets>
    <fileSet>
      <directory>src/main/dist/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>src/main/dist/licenses</directory>
      <outputDirectory>licenses</outputDirectory>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>../node/target/rollcall-node.jar</source>
    </file>
  </files>

  <!-- Names carry no version, so that a later build replaces a jar rather than joins it. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}${dashClassifier?}.jar</outputFileNameMapping>
    </dependencySet>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>test</scope>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <includes>
        <include>io.rollcall:rollcall-adapter</include>
        <include>io.rollcall:rollcall-driver</include>
      </includes>
    </dependencySet>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <scope>test</scope>
      <outputDirectory>demo</outputDirectory>
      <outputFileNameMapping>${artifact.artifactId}.jar</outputFileNameMapping>
      <includes>
        <include>io.rollcall:rollcall-examples</include>
        <include>com.h2database:h2</include>
        <include>com.zaxxer:HikariCP</include>
        <include>org.slf4j:slf4j-api</include>
        <include>org.slf4j:slf4j-nop</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
