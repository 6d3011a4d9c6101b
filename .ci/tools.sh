# shellcheck shell=bash
# Functions that the CI scripts share.

step() { printf '\n=== [%dm%02ds] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"; }

maven() { mvn --batch-mode --no-transfer-progress "$@"; }

apt_install() {
  local sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo apt-get install -y -qq "$@"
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
