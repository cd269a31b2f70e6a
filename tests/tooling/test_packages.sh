#!/bin/sh
# What install-packages.sh does on other machines, played by stand-ins for their programs.
. tests/tooling/common.sh

bin=$scratch/bin
mkdir "$bin"
for tool in awk dirname env grep; do
    ln -s "$(command -v $tool)" "$bin"
done

# usage: stand_in PROGRAM SCRIPT
stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" > "$bin/$1"
    chmod +x "$bin/$1"
}

install_for() {
    PATH=$bin scripts/install-packages.sh "$1" 2>&1
}

assert_contains "$(install_for format)" 'counterparts of these Debian packages: nodejs npm clang-format'

stand_in apt-get 'echo "ran apt-get $*"'
stand_in id 'echo 1000'
assert_contains "$(install_for format)" 'As root, run: apt-get install nodejs npm clang-format'

stand_in sudo 'printf "with sudo "; exec "$@"'
assert_contains "$(install_for format)" 'with sudo ran apt-get install'

stand_in id 'echo 0'
stand_in dpkg-query 'case $* in *libsdl2-dev | *xvfb) echo not-installed ;; *) echo installed ;; esac'
for command in cmake ninja pkg-config curl-config clang-format node npm; do
    stand_in "$command" true
done
output=$(install_for build)
assert_contains "$output" 'Installing: libsdl2-dev
ran apt-get update'
assert_contains "$output" '--no-remove libsdl2-dev'
assert_contains "$(install_for test)" ' xvfb'
[ -z "$(install_for format)" ] || fail "something was done though nothing is missing"

stand_in apt-get 'exit 100'
if install_for build > /dev/null; then
    fail "a failed installation was passed over"
fi
