#!/usr/bin/env bash
# Writes the Unity package to dist/, with the native library of each platform whose archive is there.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
version=$(sed -n 's/^project(gesso VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
name=$(sed -n 's/^  "name": "\(.*\)",/\1/p' adapters/unity/package.json)
stage=build/unity-package
plugins=$stage/package/Runtime/Plugins

rm -rf $stage
mkdir -p $stage/package
git -C adapters/unity ls-files -z --cached --others --exclude-standard | tar -c -C adapters/unity --null -T - |
    tar -x -C $stage/package

# plugin PLATFORM FILE_IN_ARCHIVE FOLDER
plugin() {
    local top=gesso-$version-$1 archive
    archive=$(compgen -G "$PWD/dist/$top.*") || true
    if [[ -n $archive ]]; then
        (cd $stage && cmake -E tar xf "$archive" "$top/$2")
        install -D -t "$plugins/$3" "$stage/$top/$2"
    else
        echo "The Unity package has no library for $1"
    fi
}
plugin linux-x86_64 lib/libgesso_c.so Linux/x86_64
plugin windows-x86_64 bin/gesso_c.dll Windows/x86_64
plugin macos lib/libgesso_c.dylib macOS
plugin ios lib/libgesso.a iOS
plugin android-arm64 lib/libgesso_c.so Android/arm64-v8a

# Unity warns of a .meta whose file or folder is missing, and cannot remove it from a package.
prune() {
    local meta
    for meta in "$1"/*.meta; do
        [[ ! -d ${meta%.meta} ]] || prune "${meta%.meta}"
        [[ -e ${meta%.meta} ]] || rm -f "$meta"
    done
    rmdir --ignore-fail-on-non-empty "$1"
}
prune $plugins

tar -czf "dist/$name-$version.tgz" -C $stage --sort=name --owner=0 --group=0 package
