# shellcheck shell=bash
# Installs what the build needs, outside the checkout so that every checkout shares it. Sourced by ./dev.

cache=${LOOPNEST_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/loopnest}
tools=$cache/tools

say() { printf '\033[1m%s\033[0m\n' "$*" >&2; }
die() {
  echo "dev: $*" >&2
  exit 1
}
have() { command -v "$1" >/dev/null; }

# conda_environment PREFIX FILE: makes the environment, or updates it if the file has changed.
conda_environment() {
  local prefix=$1 file=$2 conda verb=create packages
  cmp -s "$file" "$prefix/.installed.yml" && return
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    die "install micromamba, mamba or conda first; ./dev fetches everything else with it"
  [[ -d $prefix/conda-meta ]] && verb=install
  packages=$(sed -n '/^dependencies:/,$s/^  - //p' "$file")
  [[ $(uname) == Linux ]] || packages=${packages/libgl-devel/}
  say "Installing $file into $prefix"
  # shellcheck disable=SC2086 # a word a package
  "$conda" "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge $packages >&2
  cp "$file" "$prefix/.installed.yml"
}

# debian_source SUITE PACKAGE FOLDER: unpacks a Debian source package, leaving the system's apt state alone.
debian_source() {
  local suite=$1 package=$2 folder=$3 work mirror
  # shellcheck disable=SC2016 # apt expands $(REPO_URI)
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | sed -n 1p)
  work=$(mktemp -d "$cache/apt.XXXXXX")
  mkdir -p "$work/lists/partial" "$work/cache" "$work/source"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$work/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" source --download-only "$package") >&2
  tar -xf "$work"/*.orig.tar.* -C "$work/source" --strip-components=1
  mv "$work/source" "$folder"
  rm -rf "$work"
}

reachable() {
  if [[ $1 == *.git ]]; then
    GIT_TERMINAL_PROMPT=0 git ls-remote "$1" HEAD
  else
    curl --head --fail --location --max-time 30 "$1"
  fi &>/dev/null
}

# Where CMake cannot fetch a library from upstream, unpacks Debian's copy where cmake/sources.cmake looks for it.
find_sources() {
  local entry name
  for entry in imgui:forky libcsv:trixie libinih:trixie yaml-cpp:trixie isl:trixie protobuf:trixie onnx:trixie; do
    name=${entry%:*}
    [[ -d $cache/$name ]] && continue
    reachable "$(grep -o 'https://[^ ]*' "cmake/$name.cmake")" && continue
    have apt-get || die "cannot download $name; unpack the source that cmake/$name.cmake names as $cache/$name"
    say "The home of $name is out of reach, so it comes from Debian"
    debian_source "${entry#*:}" "$name" "$cache/$name"
  done
}

use_tools() {
  mkdir -p "$cache"
  conda_environment "$tools" environment.yml
  conda_environment "$cache/binaryen" tools/binaryen.yml
  conda_environment "$cache/protoc" tools/protoc.yml
  export PATH=$tools/bin:$PATH CONDA_PREFIX=$tools EM_BINARYEN_ROOT=$cache/binaryen LOOPNEST_SOURCES=$cache
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$PWD
  export CCACHE_COMPILERTYPE=clang CCACHE_DEPEND=1
}

# Runs tools/tidy.mjs on the paths given.
tidy() {
  conda_environment "$cache/clang-tidy" tools/tidy.yml
  CLANG_TIDY=$cache/clang-tidy/bin/clang-tidy node tools/tidy.mjs "$@"
}

use_node_modules() {
  cmp -s package-lock.json node_modules/.installed.json && return
  say "Installing the JavaScript tools"
  npm ci --no-audit --no-fund --loglevel=error >&2
  cp package-lock.json node_modules/.installed.json
}

# Browsers and a virtual screen, for the tests of the page and of the desktop window.
use_displays() {
  local missing=() sudo=()
  have chromium-headless-shell || [[ -n ${CHROMIUM:-} ]] || missing+=(chromium-headless-shell)
  have firefox-esr || [[ -n ${FIREFOX:-} ]] || missing+=(firefox-esr)
  have xvfb-run && have xdotool || missing+=(xvfb xauth xdotool libgl1-mesa-dri libglx-mesa0 libgl1 libegl1)
  ((${#missing[@]})) || return 0
  have apt-get || die "the tests need these, or your system's equivalents: ${missing[*]}"
  ((EUID == 0)) || sudo=(sudo)
  say "Installing ${missing[*]}"
  "${sudo[@]}" apt-get -qq update
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends "${missing[@]}" >&2
}
