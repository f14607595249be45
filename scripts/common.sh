# What the scripts share. Source it from bash; it sets $root to the checkout.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. The build needs your system's equivalents of: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null | grep 'ok installed' >/dev/null ||
            missing+=("$package")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        echo "Installing missing packages: ${missing[*]}"
        as_root apt-get update -qq
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
    fi
}

# All but the compiler and CMake, which must be newer than Debian 12's.
install_build_packages() {
    install_packages make ninja-build libhwy-dev libprotozero-dev catch2 libcli11-dev nlohmann-json3-dev libstb-dev \
        libexif-dev opencl-clhpp-headers
}

# Installs PoCL, which runs OpenCL on the CPU, unless there is a driver.
install_opencl_driver() {
    compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null || install_packages pocl-opencl-icd
}

# install_python_packages PIP_ARGUMENT...    Into the virtual environment build/venv.
install_python_packages() {
    install_packages python3-dev python3-venv
    [ -x "$root/build/venv/bin/pip" ] || python3 -m venv "$root/build/venv"
    "$root/build/venv/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# configure BUILD_DIRECTORY [CMAKE_ARGUMENT...]    Also installs what the build needs.
configure() {
    local build_directory=$root/$1
    shift
    install_build_packages
    if [ ! -f "$build_directory/CMakeCache.txt" ]; then
        set -- -G Ninja "$@"
    fi
    cmake -S "$root" -B "$build_directory" --log-level=WARNING "$@"
}
