#!/usr/bin/env bash
# usage: verify.sh [archive|deb|completions|git|linux-arm64|windows-x86_64]...
# Uses what ./dev package wrote as a stranger would, outside the checkout. Run it as ./dev verify.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
checks=("$@")
(($#)) || checks=(archive deb completions git linux-arm64 windows-x86_64)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export WINEPREFIX=$root/build/wine WINEDEBUG=-all LC_ALL=C.UTF-8

# No single legacy code page holds all of these letters.
shop='Mon jeu é 商店 Ж'
cp -r "$root/examples/shop" "$shop"
cp -r "$root/examples/embed" .

# expect WHAT EXPECTED ACTUAL
expect() {
    [[ $2 == "$3" ]] || { printf 'FAILED: %s\nexpected: %s\ngot: %s\n' "$@" >&2 && exit 1; }
    echo "ok: $1"
}

# Prints the folder that it unpacked.
unpack() {
    cmake -E tar xf "$root"/dist/gesso-*-"$1".*
    echo "$scratch"/gesso-*-"$1"
}
native=$(unpack linux-x86_64)

# Exit status 1 only means that there are findings. Wine's paths start with a drive.
check() {
    { "$@" check "$shop" --format json || (($? == 1)); } | sed 's,"Z:/,"/,'
}
report=$(check "$native/bin/gesso")
grep -q '"draws"' <<<"$report"

# A window of 400 with padding of 40 at the top and 8 elsewhere.
expect_body() {
    expect "$1" "8 40 384 352" "$("${@:2}" | tr -d '\r')"
}

build_embed() {
    cmake -S embed -B "$1" -G Ninja "${@:2}" >/dev/null
    cmake --build "$1" -j "$(nproc)" >/dev/null
    expect_body "C through $1" "$1/layout_in_c"
    expect_body "C++ through $1" "$1/layout_in_cpp"
}

verify_archive() {
    expect "the command needs no shared library" "" "$(objdump -p "$native/bin/gesso" | sed -n /NEEDED/p)"
    build_embed find_package -DCMAKE_PREFIX_PATH="$native"
    local flags header
    read -ra flags < <(PKG_CONFIG_PATH=$native/lib/pkgconfig pkg-config --cflags --libs gesso)
    cc -std=c99 -Wall -Wextra -pedantic -Werror embed/layout.c "${flags[@]}" -o c && expect_body "C through pkg-config" ./c
    c++ -std=c++20 embed/layout.cpp "${flags[@]}" -o cpp && expect_body "C++ through pkg-config" ./cpp
    cc embed/layout.c -I"$native/include" -L"$native/lib" -lgesso_c -o shared
    expect_body "C through the shared library" env LD_LIBRARY_PATH="$native/lib" ./shared
    expect "the shared library exports gesso.h and no more" \
        "$(sed -n 's/^[a-z][a-z0-9_ *]* \(gesso_[a-z0-9_]*\)(.*/\1/p' "$native/include/gesso/gesso.h" | sort)" \
        "$(nm -D --defined-only --format=just-symbols "$native/lib/libgesso_c.so" | sort)"
    for header in "$native"/include/gesso/*; do
        [[ $header == */imgui.hpp ]] || echo "#include <$header>"
    done | c++ -std=c++20 -I"$native/include" -fsyntax-only -x c++ -
}

verify_deb() {
    dpkg-deb -x "$root"/dist/gesso_*_amd64.deb deb
    expect "gesso check from the .deb" "$report" "$(check deb/usr/bin/gesso)"
    build_embed the_deb -DCMAKE_PREFIX_PATH="$scratch/deb/usr"
}

# shellcheck disable=SC2016 # The other shells expand these.
verify_completions() {
    local PATH=$native/bin:$PATH share=$native/share
    expect "bash completes" fewest "$(bash -c '. "$0"; COMP_WORDS=(gesso tree --policy f) COMP_CWORD=3
        _gesso gesso; echo "${COMPREPLY[@]}"' "$share/bash-completion/completions/gesso")"
    expect "zsh completes" fewest "$(zsh -fc 'words=(gesso tree --policy f) CURRENT=4
        compadd() { print ${(P)2} }; . $0' "$share/zsh/vendor-completions/_gesso")"
    expect "fish completes" $'fewest\nembed/' "$(fish -Nc 'source $argv[1]
        complete -C "gesso tree --policy f"; complete -C "gesso check emb"' "$share/fish/vendor_completions.d/gesso.fish")"
}

# The last commit, as the branch main of a repository of its own.
verify_git() {
    git init -q --bare --initial-branch=main gesso.git
    git -C "$root" push -q "$scratch/gesso.git" HEAD:refs/heads/main
    build_embed FetchContent -DGESSO_URL="file://$scratch/gesso.git"
    expect "the library alone looks for no package" "" "$(sed -n '/^[A-Za-z0-9]*_DIR:PATH/p' FetchContent/CMakeCache.txt)"
    build_embed FetchContent -DGESSO_TOOLS=ON
    expect "gesso check from a git URL" "$report" "$(check FetchContent/_deps/gesso-build/src/cli/gesso)"
}

# verify_platform PLATFORM SUFFIX EMULATOR...
verify_platform() {
    local platform=$1 suffix=$2 run=("${@:3}") command screen test
    command=("${run[@]}" "$(unpack "$platform")/bin/gesso$suffix")
    expect "$platform checks a folder with an odd name" "$report" "$(check "${command[@]}")"
    for screen in "$shop"/Assets/**/*.{prefab,unity}; do
        expect "$platform gives the tree of ${screen##*/}" "$("$native/bin/gesso" tree "$screen" --format json)" \
            "$("${command[@]}" tree "$screen" --format json | sed 's,"Z:/,"/,')"
    done
    "$native/bin/gesso" render "$screen" -o native.png >/dev/null
    "${command[@]}" render "$screen" -o "$shop/图 1.png" >/dev/null
    expect "$platform draws the same picture" "$(sha256sum <native.png)" "$(sha256sum <"$shop/图 1.png")"

    cmake --build "$root/build/linux-x86_64" -j "$(nproc)" --target gesso_hashes >/dev/null
    cmake --build "$root/build/$platform" -j "$(nproc)"
    expect "$platform has the hashes of x86-64" "$("$root/build/linux-x86_64/bin/gesso_hashes")" \
        "$("${run[@]}" "$root/build/$platform/bin/gesso_hashes$suffix" | tr -d '\r')"
    for test in "$root/build/$platform"/bin/test_*; do
        echo "$platform ${test##*/}"
        "${run[@]}" "$test" --gtest_brief=1
    done
}

verify_windows() {
    local top
    top=$(unpack windows-x86_64)
    x86_64-w64-mingw32-gcc-posix embed/layout.c -I"$top/include" -L"$top/lib" -lgesso_c -o "$top/bin/layout.exe"
    expect_body "C through the DLL" wine "$top/bin/layout.exe"
    expect "Windows takes a drive and backslashes" "$report" \
        "$(shop="Z:${scratch//\//\\}\\$shop\\" && check wine "$top/bin/gesso.exe")"
    verify_platform windows-x86_64 .exe wine
}

shopt -s globstar nullglob
for name in "${checks[@]}"; do
    case $name in
    archive | deb | completions | git) "verify_$name" ;;
    linux-arm64) verify_platform linux-arm64 "" qemu-aarch64 ;;
    windows-x86_64) verify_windows ;;
    *) sed -n 's/^# usage/usage/p' "$root/packaging/verify.sh" >&2 && exit 2 ;;
    esac
done
echo "Verified: ${checks[*]}"
