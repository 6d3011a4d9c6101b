<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.polyring</groupId>
    <artifactId>polyring-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>polyring-gpu-programs</artifactId>
  <description>The checks, timings and example behind gpu/run.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <shaded.name>gpu</shaded.name>
    <shaded.main>org.polyring.programs.gpu.Main</shaded.main>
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
      <artifactId>polyring-gpu</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>--enable-native-access=ALL-UNNAMED ${test.brief} ${test.jvm}</argLine>
        </configuration>
      </plugin>
      <!-- The self-contained jar of gpu/run. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <configuration>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Multi-Release>true</Multi-Release>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
