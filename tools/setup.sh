# shellcheck shell=bash
# What the scripts in this folder share: packages, the build and the Python environment. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build pkg-config python3-venv openmpi-bin libopenmpi-dev libhdf5-dev libcli11-dev libfast-float-dev
  libfmt-dev libisal-dev libpugixml-dev libsimdjson-dev libtomlplusplus-dev libxxhash-dev libzstd-dev zlib1g-dev
)

# Lets Open MPI run as root, with more ranks than cores, and with all cores open to a rank's threads.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
export OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
export OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none

announce() { printf '\n== %s (%d s)\n' "$*" "$SECONDS"; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the named packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so these are taken to be installed: $*" >&2
    return
  fi
  local package missing=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  announce "Installing ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Usage: configure PRESET FOLDER [CMAKE_OPTION...]. A folder that is already set up keeps its generator.
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" --preset "$1" -B "$2" --log-level=WARNING "${@:3}"
}

# Builds all that can be installed, and no tests.
build_program() {
  install_packages "${build_packages[@]}"
  announce "Building"
  # Unlike the cache, this file exists only once configuring has succeeded.
  [[ -f $root/build/cmake_install.cmake ]] || configure release "$root/build"
  cmake --build "$root/build" --target commeval commeval_library manual --parallel "$(nproc)"
}

# Installs what the arguments tell pip into .venv, and makes sure that it exists.
pip_install() {
  [[ -x $root/.venv/bin/pip ]] || python3 -m venv "$root/.venv"
  "$root/.venv/bin/pip" install --quiet --no-compile --disable-pip-version-check "$@"
}
