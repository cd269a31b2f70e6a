#!/bin/sh
# usage: lint.sh BUILD_FOLDER WEB_BUILD_FOLDER
# Runs every linter, from the project's root, and fails at the end if any did.
set -u
build=$1
web_build=$2
failed=

run() {
    echo "== $1"
    "$1" || failed="$failed $1"
}

layering() {
    scripts/check-layering.sh .
}

shell_scripts() {
    git ls-files --cached --others --exclude-standard '*.sh' .ci/run | xargs shellcheck
}

formatting() {
    scripts/sources.sh | xargs clang-format --dry-run --Werror
}

# Prints each file after the first build that has it. Headers are analysed with the files that include them.
built_sources() {
    scripts/sources.sh | grep -E '\.(c|cpp)$' | while read -r file; do
        if grep -qF "/$file\"" "$build/compile_commands.json"; then
            echo "$build $file"
        elif grep -qF "/$file\"" "$web_build/compile_commands.json"; then
            echo "$web_build $file"
        elif [ "$(dirname "$file")" != src/base/windows ]; then
            echo "$file is in neither build, so it is not analysed" >&2
        fi
    done
}

static_analysis() {
    built_sources | xargs -n 2 -P "$(getconf _NPROCESSORS_ONLN)" scripts/analyse.sh
}

windows_analysis() {
    findings=$(clang-tidy --quiet src/base/windows/*.c -- \
        --target=x86_64-w64-mingw32 -isystem /usr/x86_64-w64-mingw32/include -std=c11 -Iinclude -Isrc 2>&1) ||
        { printf '%s\n' "$findings"; return 1; }
}

web_sources() {
    (cd web && npm run --silent lint)
}

run layering
run shell_scripts
run formatting
run web_sources
run static_analysis
run windows_analysis
if [ -n "$failed" ]; then
    echo "Failed:$failed" >&2
    exit 1
fi
