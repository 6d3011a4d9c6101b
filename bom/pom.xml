<?xml version="1.0" encoding="UTF-8"?>
<!-- It has no parent, whose managed versions of other libraries would reach whoever imports it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.polyring</groupId>
  <artifactId>polyring-bom</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <description>The versions of Polyring's libraries.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.polyring</groupId>
        <artifactId>polyring-ntt</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.polyring</groupId>
        <artifactId>polyring-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.polyring</groupId>
        <artifactId>polyring-schemes</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.polyring</groupId>
        <artifactId>polyring-circuits</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.polyring</groupId>
        <artifactId>polyring-ir</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.polyring</groupId>
        <artifactId>polyring-gpu</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.polyring</groupId>
        <artifactId>polyring-seal</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.polyring</groupId>
        <artifactId>polyring-spark</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <!-- Listed so that "mvn spotless:apply" finds its plugin in every module. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.0.0</version>
      </plugin>
    </plugins>
  </build>
</project>
