#!/usr/bin/env bash
# usage: dependencies.sh PLATFORM
# Builds the command's third-party libraries from Debian's source packages, static and with nothing optional, into
# build/third-party/PLATFORM/usr. Debian's own builds are shared, and it has none for Windows.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
platform=$1
sources=$root/build/third-party/sources
work=$root/build/third-party/$platform
prefix=$work/usr
toolchain=$root/cmake/toolchains/$platform.cmake
compiler=$(sed -n 's/^set(CMAKE_C_COMPILER \(.*\))/\1/p' "$toolchain")
host=$("$compiler" -dumpmachine)

# Apt gets lists of its own here, so that the system's stay as they are.
fetch() {
    local state=$sources/apt
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts"
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
    if [[ ! -d $state/lists/partial ]]; then
        mkdir -p "$state"/{lists,parts}
        # shellcheck disable=SC2016 # Apt fills these in.
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' \
            'Identifier: Packages' | sort -u >"$state/sources.list"
        "${apt[@]}" update
    fi
    (cd "$sources" && "${apt[@]}" source "$1" && mv "$1"-[0-9]*/ "$1")
}

with_cmake() {
    cmake -S "$sources/$1" -B "$work/$1" -G Ninja --toolchain "$toolchain" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build "$work/$1" --target install -j "$(nproc)"
}

# with_make NAME FOLDER [ARGUMENT...] configures a copy, and builds only the folder of the library itself.
with_make() {
    cp -a "$sources/$1/." "$work/$1"
    cd "$work/$1"
    cp /usr/share/misc/config.sub . # libunibreak's own is older than arm64.
    CC=$compiler CFLAGS=-O2 ./configure --prefix="$prefix" "${@:3}"
    make -C "$2" install
    install -D -t "$prefix/lib/pkgconfig" ./*.pc
}

# library NAME BUILDER [ARGUMENT...]
library() {
    [[ ! -f $work/$1.done ]] || return 0
    echo "Building $1 for $platform; the log is $work/$1.log" >&2
    [[ -d $sources/$1 ]] || fetch "$1" >"$work/$1.log"
    ("$2" "$1" "${@:3}") >"$work/$1.log" 2>&1
    [[ $1 == googletest ]] || install -Dm644 "$sources/$1/debian/copyright" "$prefix/share/licences/$1"
    touch "$work/$1.done"
}

mkdir -p "$work"
# Headers alone serve every platform, but a cross compiler must not see the rest of /usr/include.
headers=(libcli11-dev libfast-float-dev libstb-dev libtomlplusplus-dev libutfcpp-dev rapidjson-dev)
dpkg-query -L "${headers[@]}" | sed -n '\,/usr/include/\|/cmake/,s,^/,,p' | tar -c -C / --no-recursion -T - |
    tar -x -C "$work"
for package in "${headers[@]}" fonts-liberation2 libc6 libstdc++6 mingw-w64-common; do
    install -Dm644 "/usr/share/doc/$package/copyright" "$prefix/share/licences/$package"
done

CHOST=$host library zlib with_make . --static
library libpng1.6 with_cmake -DPNG_SHARED=OFF -DPNG_EXECUTABLES=OFF -DPNG_TESTS=OFF -DPNG_HARDWARE_OPTIMIZATIONS=OFF
library freetype with_cmake -DFT_DISABLE_{BZIP2,PNG,HARFBUZZ,BROTLI}=ON
library harfbuzz with_cmake -DHB_BUILD_SUBSET=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Freetype=ON -DCMAKE_CXX_FLAGS_RELEASE=-O2
library fribidi with_make lib --host="$host" --disable-shared
library libunibreak with_make src --host="$host" --disable-shared
library utf8proc with_cmake
library fmtlib with_cmake -DFMT_TEST=OFF -DFMT_DOC=OFF
library highway with_cmake -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
library googletest with_cmake -DBUILD_GMOCK=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O0
