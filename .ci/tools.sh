# shellcheck shell=bash
# Functions that the CI scripts share.

step() { printf '\n=== [%dm%02ds] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"; }

maven() { mvn --batch-mode --no-transfer-progress "$@"; }

# Builds the jars and the tests' classes, unless the calling script has done so.
build_tree() {
  [ -n "${POLYRING_BUILT:-}" ] || maven -q -DskipTests package
  export POLYRING_BUILT=true
}

# surefire MODULE [OPTION...] runs the built tests of a module and of those below it. It compiles
# nothing and keeps no report, so two calls may run at once.
surefire() {
  maven -pl "$1" -am compile surefire:test -Dmaven.main.skip -Dmaven.resources.skip \
    -DtempDir="surefire-$BASHPID" -Dsurefire.useFile=false -DdisableXmlReport=true \
    -Dsurefire.failIfNoSpecifiedTests=false "${@:2}" 2>&1 |
    sed -E '/^\[INFO\]/ { /Running|Tests run/!d }'
}

# named_tests MODULE CLASS[#METHODS],... [OPTION...] fails unless each class runs tests and skips none.
named_tests() {
  local log names name status=0
  log=$(surefire "$1" -Dtest="$2" "${@:3}") || status=$?
  echo "$log"
  [ "$status" = 0 ] || return "$status"
  IFS=, read -ra names <<<"$2"
  for name in "${names[@]}"; do
    grep -qE "Tests run: [1-9][0-9]*, Failures: 0, Errors: 0, Skipped: 0, .*\.${name%#*}\$" <<<"$log" ||
      { echo "$name ran nothing, or skipped something." >&2; return 1; }
  done
}

# whole_page PAGE [OPTION...] runs all Java of one page of docs/, its no-run blocks included.
whole_page() (
  root=$(mktemp -d)
  trap 'rm -rf "$root"' EXIT
  mkdir "$root/docs"
  cp "docs/$1" "$root/docs"
  ln -s "$PWD/examples" "$root"
  named_tests integration 'ManualTest#javaBlocks*' \
    -Dpolyring.manual.root="$root" -Dpolyring.manual.whole="$1" "${@:2}"
)

# example HEAP NAME [PATH...] runs one of the example programs.
example() {
  "${JAVA_HOME:+$JAVA_HOME/bin/}java" "$1" --add-modules jdk.incubator.vector \
    -jar examples/target/examples.jar "${@:2}"
}

apt_install() {
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo apt-get install -y -qq "$@"
}

install_vulkan() {
  local packages=(libvulkan1 mesa-vulkan-drivers spirv-tools vulkan-validationlayers)
  dpkg -s "${packages[@]}" >/dev/null 2>&1 || apt_install --no-install-recommends "${packages[@]}"
}

# conda_install NAME=VERSION prints the package's prefix, installing it first if need be.
conda_install() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/polyring/${1/=/-}
  if [ ! -e "$prefix/.complete" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "$1 is missing. Install it, or micromamba, with which this script fetches it." >&2
      return 1
    fi
    micromamba create -y -q -p "$prefix" -c conda-forge "$1" >&2 || return
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

# find_jdk FEATURE prints the home of such a JDK. GitHub's runners set JAVA_HOME_17_X64 and the like.
find_jdk() {
  local name home homes=()
  for name in "JAVA_HOME_$1"{,_X64,_ARM64} JAVA_HOME; do
    homes+=("${!name:-}")
  done
  for home in "${homes[@]}" /usr/lib/jvm/*; do
    if [ -x "$home/bin/javac" ] && grep -qs "^JAVA_VERSION=\"$1[.\"]" "$home/release"; then
      echo "$home"
      return
    fi
  done
  home=$(conda_install "openjdk=$1") || return
  echo "$home/lib/jvm"
}
