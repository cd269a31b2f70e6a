#!/bin/sh
# What the typed macros accept and refuse while compiling, in C and in C++.
. tests/tooling/common.sh

cat > "$scratch/start.h" << END
#include <seam/ecs.h>
#include <seam/input.h>
typedef enum mood { CALM } mood;
typedef struct spin { float speed; } spin;
typedef const char *text;
typedef float three_floats[3];
typedef char letters[sizeof(char *)];
extern const seam_type spin_type;
extern seam_world *world;
extern seam_entity entity;
extern seam_loop *loop;
extern seam_message *message;
extern spin value;
extern seam_vec3 other;
END

# usage: field TYPE KIND
field() {
    echo "struct s { $1 member; }; seam_field f = {SEAM_FIELD(struct s, member, \"m\", SEAM_KIND_$2)}; (void)f"
}

# usage: write_case FILE STATEMENTS
write_case() {
    printf '#include "start.h"\nvoid run(void) {\n%s;\n}\n' "$2" > "$scratch/$1.c"
}

count=0
accepts() {
    count=$((count + 1))
    write_case "good_$count" "$1"
}

refuses() {
    count=$((count + 1))
    write_case "bad_$count" "$1"
}

# Each type is accepted as the kinds in its row, and refused as every other.
kinds="BOOL INT FLOAT DOUBLE ENUM VEC2 VEC3 ROTATION RGB RGBA STRING ASSET ENTITY LIST MAP JSON"
wrong_fields=0
echo '#include "start.h"' > "$scratch/fields.c"
while IFS=: read -r type fitting; do
    right=
    for kind in $kinds; do
        case " $fitting " in
        *" $kind "*) right="$right { $(field "$type" "$kind"); }" ;;
        *)
            wrong_fields=$((wrong_fields + 1))
            echo "void run_$wrong_fields(void) { $(field "$type" "$kind"); }" >> "$scratch/fields.c"
            ;;
        esac
    done
    accepts "$right"
done << END
bool:BOOL
int32_t:INT ENUM
mood:INT ENUM
float:FLOAT
double:DOUBLE
seam_vec2:VEC2
seam_vec3:VEC3
seam_quat:ROTATION
seam_rgb:RGB
seam_rgba:RGBA
three_floats:VEC3 RGB
text:STRING ASSET JSON
seam_entity:ENTITY
seam_list:LIST
seam_map:MAP
uint8_t:
uint64_t:
letters:
float *:
spin:
END
accepts "$(field spin STRUCT)"
accepts "$(field 'const mood' ENUM)"
refuses 'uint32_t presence = SEAM_PRESENCE(spin, speed)'

accepts 'SEAM_WRITE(loop, 0, spin)->speed = SEAM_READ_AS(loop, 1, spin, &spin_type)->speed'
accepts 'SEAM_EDIT(world, entity, spin)->speed = SEAM_GET_ENABLED(world, entity, spin)->speed'
accepts 'SEAM_SET(world, entity, spin, SEAM_ADD(world, entity, spin))'
accepts 'SEAM_EMIT(message->bus, message->event, entity, spin, SEAM_PAYLOAD(message, spin))'
accepts 'SEAM_EMIT_CHANGED(message->bus, message->event, entity, spin, &value)'
accepts 'SEAM_EMIT_NOW(message->bus, message->event, entity, spin, &value)'
accepts 'seam_component_value part = SEAM_VALUE(spin, &value); (void)part'
accepts 'seam_input_key_is_down(NULL, SEAM_KEY(KeyW))'
refuses 'SEAM_READ(loop, 0, spin)->speed = 1'
refuses 'SEAM_GET(world, entity, spin)->speed = 1'
refuses 'SEAM_PAYLOAD(message, spin)->speed = 1'
refuses 'SEAM_SET(world, entity, spin, &other)'
refuses 'SEAM_EMIT(message->bus, message->event, entity, spin, &other)'
refuses 'seam_component_value part = SEAM_VALUE(spin, &other)'
refuses 'seam_input_key_is_down(NULL, SEAM_KEY(Keyw))'

for compiler in 'gcc -std=c11' 'clang -std=c11 -ferror-limit=0' \
    'gcc -x c++ -std=c++11' 'clang -x c++ -std=c++11 -ferror-limit=0'; do
    compile="$compiler -fsyntax-only -Iinclude"
    $compile -Wall -Wpedantic -Werror "$scratch"/good_*.c || fail "$compiler"
    for file in "$scratch"/bad_*.c; do
        if $compile "$file" 2> /dev/null; then
            fail "$compiler accepts $(sed -n 3p "$file")"
        fi
    done
    refused=$($compile "$scratch/fields.c" 2>&1 | grep -c 'error: static.*not the type of its member')
    [ "$refused" = "$wrong_fields" ] || fail "$compiler refuses $refused of $wrong_fields fields"
done
