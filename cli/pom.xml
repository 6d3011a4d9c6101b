<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.polyring</groupId>
    <artifactId>polyring-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>polyring-cli</artifactId>
  <description>The polyring command.</description>

  <properties>
    <shaded.name>polyring</shaded.name>
    <shaded.main>org.polyring.cli.Polyring</shaded.main>
    <maven.install.skip>true</maven.install.skip>
    <test.vector>${test.brief}</test.vector>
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
      <artifactId>polyring-ir</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.21.4</version>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <!-- The package to install: the launcher and that jar, in target/polyring-VERSION.tar.gz. -->
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/main/assembly/package.xml</descriptor>
              </descriptors>
              <finalName>polyring-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
