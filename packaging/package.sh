#!/usr/bin/env bash
# usage: package.sh [PLATFORM...]
# Writes to dist/ an archive for each platform, a .deb for each Linux, and the Unity package. Run it as ./dev package.
set -euo pipefail
shopt -s extglob

cd "$(dirname "${BASH_SOURCE[0]}")/.."
platforms=("$@")
(($#)) || platforms=(linux-x86_64 linux-arm64 windows-x86_64)

mkdir -p dist
for platform in "${platforms[@]}"; do
    if [[ ! -f cmake/toolchains/$platform.cmake ]]; then
        echo "$platform is not one of: $(basename -a -s .cmake cmake/toolchains/* | xargs)" >&2
        exit 2
    fi
    packaging/dependencies.sh "$platform"
    cmake --preset "$platform" --log-level=WARNING >/dev/null
    cmake --build "build/$platform" -j "$(nproc)" --target gesso gesso_c gesso_command
    rm -rf "build/$platform/packages"
    cpack --config "build/$platform/CPackConfig.cmake" -B "build/$platform/packages"
    cp "build/$platform/packages"/gesso* dist
done
packaging/unity.sh
cd dist
files=(!(SHA256SUMS))
sha256sum -- "${files[@]}" >SHA256SUMS
ls -lh
