# shellcheck shell=bash
# The web half of ./dev, which sources this file. docs/web.md says what it builds.
# shellcheck disable=SC2154 # ./dev sets root and build_dir.

web_source=$root/adapters/web
web_out=$root/build/web

web_install() {
    local packages=("$@")
    command -v npm >/dev/null || packages+=(npm)
    install_missing "${packages[@]}"
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        npm ci --prefix "$root" --silent --no-audit --no-fund >&2
}

# Debian has no WebAssembly builds of the libraries, so this takes their sources, leaving the system's apt as it is.
web_fetch_sources() {
    local folder=$root/build/wasm-sources
    [[ ! -d $folder ]] || return 0
    install_missing dpkg-dev
    rm -rf "$folder.part"
    mkdir -p "$folder.part/apt/partial"
    local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$folder.part/apt.list" -o Dir::Etc::sourceparts=-
        -o "Dir::State::lists=$folder.part/apt" -o "Dir::Cache=$folder.part/apt")
    # shellcheck disable=SC2016 # These are apt's fields.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' |
        grep -E '/debian(-security)?/ ' | sort -u >"$folder.part/apt.list"
    "${apt[@]}" update >&2
    (cd "$folder.part" &&
        "${apt[@]}" source fmtlib freetype fribidi harfbuzz libpng1.6 libunibreak utf8proc zlib >/dev/null &&
        rm -r apt && find . -maxdepth 1 -type f -delete)
    mv "$folder.part" "$folder"
}

# web_compile FOLDER [CMAKE OPTION...] builds the modules in build/FOLDER and puts the package together.
web_compile() {
    local folder=$root/build/$1
    install_packages
    web_install binaryen clang-19 lld-19 llvm-19 wasi-libc lib{c++,c++abi,clang-rt}-19-dev-wasm32
    [[ -f $folder/build.ninja ]] || cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING \
        --toolchain "$web_source/cmake/toolchain.cmake" -DCMAKE_BUILD_TYPE=MinSizeRel "${@:2}" >&2
    cmake --build "$folder" --target modules >&2
    node "$web_source/tools/package.js" "$folder/bin" "$web_out/package"
}

web_build() {
    web_fetch_sources
    web_compile wasm "-DGESSO_SOURCES=$root/build/wasm-sources"
    node "$web_source/tools/site.js" "$root/build/wasm/bin" "$web_out"
}

web_run_tests() {
    install_missing chromium
    GESSO=$build_dir/bin/gesso LAYOUT_HASHES=$build_dir/bin/layout_hashes node --test --test-concurrency=1 "$@"
}

# What ./dev test has time for: the layout module, and the command's own page.
web_quick_test() {
    web_compile wasm-layout
    local pages
    mapfile -t pages < <(find "$root/tests/browser" -name '*.test.mjs')
    web_run_tests "$root/tests/web/layout.test.js" "${pages[@]}"
}

web_lint() {
    web_install nodejs wasi-libc libc++-19-dev-wasm32
    local wasi=/usr/include/wasm32-wasi
    # These sources add to namespace std what WASI's library lacks.
    "$(find_clang_tidy)" --quiet --checks=-bugprone-std-namespace-modification "$web_source"/wasm/*.cpp -- \
        -std=c++20 --target=wasm32-wasi -fno-exceptions \
        -nostdlibinc -isystem "$wasi/c++/v1" -isystem "$wasi" -idirafter /usr/include \
        -include "$web_source/wasm/libc/prelude.hpp" -I"$root"{,/include,/src,/adapters/opengl/include}
    (cd "$root" && git ls-files -z --cached --others --exclude-standard '*.js' '*.mjs' |
        xargs -0 npx oxlint --deny-warnings && npx tsc -p "$web_source")
}

web() {
    case ${1:-} in
    "") web_build ;;
    --serve)
        web_build
        node "$web_source/tools/serve.js" "$web_out" "${2:-8080}"
        ;;
    --test)
        web_build
        build gesso_command layout_hashes
        web_run_tests "$root"/tests/web/*.test.js
        ;;
    --bench)
        web_compile wasm-layout
        node "$web_source/tools/bench.js"
        ;;
    *)
        usage >&2
        return 2
        ;;
    esac
}
