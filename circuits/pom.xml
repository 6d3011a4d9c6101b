<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.polyring</groupId>
    <artifactId>polyring-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>polyring-circuits</artifactId>
  <description>Programs on encrypted vectors of any length, for which the library chooses the parameters.</description>

  <properties>
    <test.vector>${test.brief}</test.vector>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-schemes</artifactId>
    </dependency>
  </dependencies>
</project>
