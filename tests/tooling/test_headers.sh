#!/bin/sh
# Every public header compiles alone, as C and as C++, and beside the platforms' own headers.
. tests/tooling/common.sh

for header in $(cd include && find seam -name '*.h' | sort); do
    printf '#include <%s>\n' "$header" | tee -a "$scratch/all.h" \
        > "$scratch/$(echo "$header" | tr / _).c"
done
[ -s "$scratch/seam_base.h.c" ] || fail "no headers were found"

# Xlib defines words such as None and Status; windows.h defines these.
cat > "$scratch/platforms.h" << END
#include <X11/Xlib.h>
#define near
#define far
#define small char
#define interface struct
#define min(a, b) unusable
#define max(a, b) unusable
END
printf '#include "platforms.h"\n#include "all.h"\n' > "$scratch/platforms_first.c"
printf '#include "all.h"\n#include "platforms.h"\n' > "$scratch/platforms_last.c"

# The macros that are not for C alone. Field tables leave most members zero on purpose.
cat > "$scratch/macros.c" << END
#include "all.h"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wunused-function"
typedef struct spin { bool has_speed; float speed; } spin;
static const seam_field fields[] = {{SEAM_FIELD(spin, speed, "speed", SEAM_KIND_FLOAT)}};
seam_type spin_type = {SEAM_TYPE(spin, "Spin", fields)};
uint32_t presence = SEAM_PRESENCE(spin, has_speed);
extern const seam_service spin_service;
SEAM_SERVICE_ACCESSORS(spinner, spin, spin_service)
END

if grep -rl '^SEAM_API' include | xargs grep -L '^SEAM_BEGIN_DECLARATIONS' | grep .; then
    fail "C++ could not link the functions of those headers"
fi

compile() {
    "$@" -fsyntax-only -Iinclude -Wall -Wextra -Wpedantic -Wshadow -Werror "$scratch"/*.c ||
        fail "$*"
}

for compiler in gcc clang; do
    compile "$compiler" -std=c11 -Wstrict-prototypes
    for standard in c++11 c++17 c++20; do
        compile "$compiler" -x c++ -std="$standard"
    done
done
