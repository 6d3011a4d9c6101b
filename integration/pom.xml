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
  <description>Tests of the project as a whole: its architecture and its manual.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- The backends give the same bits, and these tests end before C2 would pay. -->
    <test.vector>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</test.vector>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-ir</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- The manual's pages are compiled against these. -->
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-gpu</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-spark</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- These two only put every other module before this one in the build. -->
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-bench</artifactId>
      <version>${project.version}</version>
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
    </plugins>
  </build>
</project>
