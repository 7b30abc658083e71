#!/bin/bash
# Builds the submission in the current folder, inside the sandbox. $1 is the `build` key, or empty.
# If that leaves no program called pbrain*, the likeliest gets a link of that name.
set -euo pipefail

# Sets `found` to the files that pass these tests of find(1), the shallowest first.
list() {
    mapfile -d '' found < <(find . \( -name '.?*' -o -name CMakeFiles \) -prune -o -type f \
        \( "$@" \) -printf '%d %p\0' | sort -zn | cut -zd' ' -f2-)
    ((${#found[@]}))
}

# Keeps those of `found` that match a pattern of grep(1).
keep() {
    mapfile -d '' found < <(grep -lZE "$1" "${found[@]}")
    ((${#found[@]}))
}

run() {
    echo "\$ $*"
    "$@"
}

has_program() {
    list -iname 'pbrain*' \( ! -name '*.*' -o -iname '*.py' -o -iname '*.exe' -o -iname '*.jar' \)
}

build_cmake() {
    run cmake -S . -B cmake-build -DCMAKE_BUILD_TYPE=Release
    run cmake --build cmake-build
}

build_c() {
    local folders=() sources=() source compiler=cc
    list -name '*.h' -o -name '*.hpp' &&
        mapfile -t folders < <(dirname "${found[@]}" | sort -u | sed 's/^/-I/')
    list -name '*.c' -o -name '*.cpp' -o -name '*.cc' -o -name '*.cxx'
    for source in "${found[@]}"; do
        if [[ $source == *.c ]]; then
            sources+=(-x c "$source")
        else
            sources+=(-x c++ "$source")
            compiler=c++
        fi
    done
    run $compiler -O2 -pthread -o pbrain-engine "${folders[@]}" "${sources[@]}" -lm
}

# A file that came alone has lost its name, which javac wants to be that of its public class.
build_java() {
    local class package
    list -name '*.java'
    class=$(sed -nE 's/^public +(final +)?class +(\w+).*/\2/p' "${found[0]}")
    if [[ ${found[*]} == ./Main.java && ${class:-Main} != Main ]]; then
        mv Main.java "$class.java"
    fi
    list -name '*.java'
    run javac -encoding UTF-8 -d java-classes "${found[@]}"
    keep 'void +main *\(' || return 0
    package=$(sed -nE 's/^\s*package\s+([^; ]+).*/\1./p' "${found[0]}")
    class=$(basename "${found[0]}" .java)
    if [[ ! -f java-classes/${package//.//}$class.class ]]; then
        class=$(sed -nE 's/^(final +)?class +(\w+).*/\2/p' "${found[0]}" | tail -n 1)
    fi
    run jar cfe pbrain-engine.jar "$package$class" -C java-classes .
}

build() {
    if [[ $1 ]]; then
        echo "\$ $1"
        sh -c "$1"
    elif [[ -f Makefile || -f makefile || -f GNUmakefile ]]; then
        run make
    elif has_program || [[ -f main.py ]]; then
        return 0
    elif [[ -f CMakeLists.txt ]]; then
        build_cmake
    elif list -name '*.c' -o -name '*.cpp' -o -name '*.cc' -o -name '*.cxx'; then
        build_c
    elif list -name '*.java'; then
        build_java
    fi
}

is_native() {
    [[ $(head -c 4 "$1" | tr -d '\0') == $'\177ELF' ]]
}

name_program() {
    local file
    list -executable ! -name '*.o' ! -name '*.so' ! -name '*.so.*' || true
    for file in "${found[@]}"; do
        if is_native "$file"; then
            run ln -s "$file" pbrain-engine
            return
        fi
    done
    if [[ ! -f main.py ]] && list -name '*.py' ! -name 'test*' ! -name setup.py &&
        keep '__name__ *== *.__main__'; then
        run ln -s "${found[0]}" pbrain-engine.py
    fi
}

build "$1"
has_program || name_program
