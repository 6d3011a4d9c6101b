<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.polyring</groupId>
    <artifactId>polyring-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>polyring-bench</artifactId>
  <description>JMH benchmarks, and the comparison with other libraries.</description>

  <properties>
    <jmh.version>1.37</jmh.version>
    <shaded.name>benchmarks</shaded.name>
    <shaded.main>org.polyring.bench.Suite</shaded.main>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-ntt</artifactId>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-schemes</artifactId>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-circuits</artifactId>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-ir</artifactId>
    </dependency>
    <dependency>
      <groupId>org.polyring</groupId>
      <artifactId>polyring-examples</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <version>${jmh.version}</version>
    </dependency>
    <dependency>
      <groupId>cc.redberry</groupId>
      <artifactId>rings</artifactId>
      <version>2.5.8</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>../examples/programs</directory>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>org.openjdk.jmh</groupId>
              <artifactId>jmh-generator-annprocess</artifactId>
              <version>${jmh.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
