# shellcheck shell=bash
# Makes a SPARK_HOME of links to Maven's jars, from which local-cluster masters start executors.
export SPARK_SCALA_VERSION=2.13
SPARK_HOME=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/target/home
export SPARK_HOME
if [ ! "$SPARK_HOME/RELEASE" -nt "$SPARK_HOME/../classpath" ]; then
  rm -rf "$SPARK_HOME"
  mkdir -p "$SPARK_HOME/jars"
  tr : '\0' <"$SPARK_HOME/../classpath" | xargs -0 ln -sf -t "$SPARK_HOME/jars"
  touch "$SPARK_HOME/RELEASE"
fi
