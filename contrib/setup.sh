# What contrib/demo, contrib/test and .ci/run share: the packages they need, and the build.
# Source it from the top of the repository.
# shellcheck shell=bash

build_packages=(build-essential cmake pkg-config libevent-dev libsqlite3-dev sqlite3 libinih-dev
    libjansson-dev libsodium-dev libutf8proc-dev libqrencode-dev libarchive-dev libexpat1-dev
    libxlsxwriter-dev libseccomp-dev liblz4-dev)
test_packages=(libcmocka-dev python3 bubblewrap lz4)

has_program() {
    command -v "$1" >/dev/null
}

has_library() {
    pkg-config --exists "$1" 2>/dev/null
}

# Looks for what a Debian package provides, and not for the package, so it works on any system.
has_package() {
    case $1 in
    build-essential) has_program cc && has_program make ;;
    libevent-dev) has_library libevent ;;
    libsqlite3-dev) has_library sqlite3 ;;
    libinih-dev) has_library inih ;;
    libjansson-dev) has_library jansson ;;
    libsodium-dev) has_library libsodium ;;
    libutf8proc-dev) has_library libutf8proc ;;
    libqrencode-dev) has_library libqrencode ;;
    libarchive-dev) has_library libarchive ;;
    libexpat1-dev) has_library expat ;;
    libxlsxwriter-dev) cc -E -include xlsxwriter.h - </dev/null &>/dev/null ;;
    libseccomp-dev) has_library libseccomp ;;
    liblz4-dev) has_library liblz4 ;;
    libcmocka-dev) has_library cmocka ;;
    bubblewrap) has_program bwrap ;;
    nodejs) has_program node ;;
    chromium) has_program chromium || has_program chromium-browser ;;
    fonts-noto-core) [[ -n $(fc-list "Noto Sans" 2>/dev/null) ]] ;;
    ninja-build) has_program ninja ;;
    *) has_program "$1" ;;
    esac || is_installed "$1"
}

is_installed() {
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
    has_program apt-get || return
    if ((EUID != 0)); then
        has_program sudo || return
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing $*"
    # One unreachable source fails the update, though the packages may come from another.
    "${apt[@]}" update || true
    "${apt[@]}" install -y --no-install-recommends "$@"
}

install_missing() {
    local package missing=()
    for package in "$@"; do
        has_package "$package" || missing+=("$package")
    done
    if ((${#missing[@]} > 0)) && ! apt_install "${missing[@]}" >&2; then
        echo "These packages are missing (by their Debian names): ${missing[*]}" >&2
        echo "Install them as root, with apt-get or your system's equivalent, and try again." >&2
        return 1
    fi
}

install_for_build() {
    install_missing "${build_packages[@]}"
}

# Arguments are further packages.
install_for_tests() {
    install_missing "${build_packages[@]}" "${test_packages[@]}" "$@"
}

cores() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# build_in FOLDER TARGET [CMAKE_OPTION...]. A folder that exists keeps its generator.
build_in() {
    local folder=$1 target=$2
    shift 2
    if [[ ! -f $folder/CMakeCache.txt && -z ${CMAKE_GENERATOR:-} ]] && has_program ninja; then
        set -- -G Ninja "$@"
    fi
    cmake -S . -B "$folder" --log-level=WARNING "$@" &&
        cmake --build "$folder" --target "$target" --parallel "$(cores)"
}

# test_in FOLDER [CTEST_ARGUMENT...] runs three tests for each core, since most of them mostly wait.
test_in() {
    (cd "$1" && ctest --parallel $((3 * $(cores))) --output-on-failure --no-tests=error "${@:2}")
}
