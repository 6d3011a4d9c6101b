<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.polyring</groupId>
    <artifactId>polyring-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>polyring-integration</artifactId>
  <description>Tests of the project as a whole: its architecture, its manual and its stored data.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <test.vector>${test.brief}</test.vector>
    <!-- This module is built last and alone. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-schemes</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-ir</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-gpu</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The tests compile the manual against these, run them, or read their classes. -->
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-circuits</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-seal</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-spark</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-bench</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-gpu-programs</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-spark-programs</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <ignoredUnusedDeclaredDependencies combine.children="append">
            <ignored>org.polyring:polyring-circuits</ignored>
            <ignored>org.polyring:polyring-seal</ignored>
            <ignored>org.polyring:polyring-spark</ignored>
            <ignored>org.polyring:polyring-cli</ignored>
            <ignored>org.polyring:polyring-bench</ignored>
            <ignored>org.polyring:*-programs</ignored>
            <ignored>org.jspecify:jspecify</ignored>
          </ignoredUnusedDeclaredDependencies>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
