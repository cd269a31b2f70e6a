// The shader compiler. It has no syntax tree: it runs the source as it reads it, on the numbers of
// operations in place of floats. A loop's body, or a function's, is read again for each run.
//
// Code that cannot be reached is still read once, to check it, but emits nothing. After a failure
// every token is the end, so no caller needs to test for one.
#ifndef SEAM_ASSETS_SHADER_COMPILER_H
#define SEAM_ASSETS_SHADER_COMPILER_H

#include "base/internal.h"

#include <seam/assets/shader.h>

enum {
    SHADER_MOST_EMITTED = 32768, ///< Before what is unused is dropped.
    SHADER_MOST_BYTES_READ = 1 << 20,
    SHADER_MOST_TURNS = 256,
    SHADER_MOST_TEXTURE_READS = 64,
    SHADER_MOST_DEPTH = 64,
    SHADER_MOST_CELLS = 512,
    SHADER_MOST_FUNCTIONS = 64,
    SHADER_MOST_PARAMETERS = 8,
};

/// The number of an operation. Truth is the float 1 or 0.
typedef uint16_t shader_id;

enum {
    SHADER_ZERO,
    SHADER_ONE,
};

/// A float or a vector is numbered by its width.
typedef enum shader_type {
    SHADER_VOID,
    SHADER_FLOAT,
    SHADER_VEC2,
    SHADER_VEC3,
    SHADER_VEC4,
    SHADER_INT,
    SHADER_BOOL,
    SHADER_SAMPLER, ///< Its value is the constant number of a texture.
    SHADER_NO_TYPE,
} shader_type;

typedef struct shader_value {
    shader_type type;
    shader_id parts[4];
    bool is_writable;
    uint16_t cells[4]; ///< Where a writable one lives.
    uint32_t place;    ///< In the source.
} shader_value;

typedef enum shader_token_kind {
    SHADER_END,
    SHADER_NAME,
    SHADER_NUMBER,
    SHADER_SYMBOL,
} shader_token_kind;

typedef struct shader_token {
    shader_token_kind kind;
    uint32_t place, end;
    char text[SEAM_MAX_SHADER_NAME + 1];
} shader_token;

typedef struct shader_variable {
    char name[SEAM_MAX_SHADER_NAME + 1];
    shader_type type;
    uint16_t first_cell;
    bool is_writable;
} shader_variable;

typedef struct shader_parameter {
    shader_type type;
    bool is_output, is_constant;
    uint32_t place; ///< Of its name.
} shader_parameter;

typedef struct shader_function {
    char name[SEAM_MAX_SHADER_NAME + 1];
    shader_type result;
    shader_parameter parameters[SHADER_MOST_PARAMETERS];
    uint32_t parameter_count;
    uint32_t body; ///< Its place.
} shader_function;

/// Where paths through the code meet: what the cells hold on those that have come so far.
typedef struct shader_join {
    shader_id reached;
    uint32_t cell_count;
    shader_id *cells;
} shader_join;

typedef struct shader_branch {
    shader_join before, after;
    shader_id otherwise;
    uint32_t jump_count;
} shader_branch;

/// The function that is being read.
typedef struct shader_frame {
    uint32_t function; ///< It can call only those before it, so nothing recurses.
    uint32_t first_variable;
    uint32_t result_cell;
    shader_join *on_return, *on_break, *on_continue;
    bool is_entry; ///< It is vertex() or fragment().
} shader_frame;

typedef enum shader_stage_kind {
    SHADER_NO_STAGE,
    SHADER_VERTEX,
    SHADER_FRAGMENT,
} shader_stage_kind;

typedef struct shader_scope {
    uint32_t variable_count, cell_count, outer_start;
} shader_scope;

typedef struct shader_compiler {
    const seam_allocator *allocator;
    seam_shader_program *program;
    seam_error *error;
    bool failed;
    bool is_flat; ///< The program is for quads of the canvas.

    const char *source;
    uint32_t size, bytes_read;
    shader_token token;
    uint32_t last_end; ///< Of the token before.
    uint32_t depth;

    seam_shader_op ops[SHADER_MOST_EMITTED];
    uint32_t op_count, texture_reads;
    seam_index_map known_ops;
    uint16_t scratch[SHADER_MOST_EMITTED];

    /// What each float of each variable holds now. The slots of the stage come first.
    shader_id cells[SHADER_MOST_CELLS];
    uint32_t cell_count;
    shader_id reached; ///< Whether the code being read runs.
    uint32_t jump_count, return_count;
    shader_id join_cells[2 * SHADER_MOST_DEPTH][SHADER_MOST_CELLS];
    uint32_t join_count;

    shader_variable variables[SHADER_MOST_CELLS];
    uint32_t variable_count, global_count, scope_start;
    shader_function functions[SHADER_MOST_FUNCTIONS];
    uint32_t function_count;
    shader_frame frame;
    shader_stage_kind stage;
    uint32_t uniform_floats, texture_count, varying_floats;
} shader_compiler;

static inline uint32_t shader_width(shader_type type)
{
    return type <= SHADER_VEC4 ? (uint32_t)type : 1;
}

static inline bool shader_is_number(shader_type type)
{
    return type >= SHADER_FLOAT && type <= SHADER_INT;
}

/// A single number stands for every part of a vector.
static inline shader_id shader_part(const shader_value *value, uint32_t part)
{
    return value->parts[shader_width(value->type) > 1 ? part : 0];
}

// ---- tokens.c ----

/// Only the first failure is kept.
void seam_shader_fail(shader_compiler *c, uint32_t place, const char *format, ...) SEAM_PRINTF(3);
void seam_shader_fail_limit(shader_compiler *c, uint32_t limit, const char *what);
void seam_shader_expected(shader_compiler *c, const char *what);

void seam_shader_seek(shader_compiler *c, uint32_t place);
void seam_shader_advance(shader_compiler *c);
bool seam_shader_sees(const shader_compiler *c, const char *text);
bool seam_shader_accept(shader_compiler *c, const char *text);
void seam_shader_expect(shader_compiler *c, const char *text);

/// Counts one more level of nesting, which the caller takes back, or fails.
bool seam_shader_descend(shader_compiler *c);

/// The number of a word among words that each end with a space, or -1.
int seam_shader_find_word(const char *words, const char *word);
shader_type seam_shader_accept_type(shader_compiler *c);
const char *seam_shader_type_name(shader_type type);
shader_value seam_shader_read_number(shader_compiler *c);

// ---- emit.c ----

/// Gives the operation that exists already, or a simpler one, where it can.
shader_id seam_shader_emit(shader_compiler *c, seam_shader_op op);
shader_id seam_shader_constant(shader_compiler *c, float number);
shader_id seam_shader_apply(shader_compiler *c, seam_shader_opcode code, shader_id a, shader_id b);
shader_id seam_shader_select(shader_compiler *c, shader_id truth, shader_id yes, shader_id no);
shader_id seam_shader_input(shader_compiler *c, uint32_t slot);

/// The result of an operation on plain numbers. It must be from SEAM_OP_ABS to SEAM_OP_AT_MOST.
float seam_shader_evaluate(uint32_t code, float a, float b);

/// These use the compiler `c` of the function that they are in.
#define UNARY(code, a) seam_shader_apply(c, SEAM_OP_##code, a, SHADER_ZERO)
#define BINARY(code, a, b) seam_shader_apply(c, SEAM_OP_##code, a, b)
#define CONSTANT(number) seam_shader_constant(c, number)

// ---- paths.c ----

/// Joins are opened and arrived at in the order of a stack.
shader_join seam_shader_open_join(shader_compiler *c);
void seam_shader_jump(shader_compiler *c, shader_join *join);
void seam_shader_arrive(shader_compiler *c, const shader_join *join);

shader_branch seam_shader_begin_branch(shader_compiler *c, shader_id truth);
void seam_shader_begin_else(shader_compiler *c, shader_branch *branch);
void seam_shader_end_branch(shader_compiler *c, const shader_branch *branch);

// ---- variables.c ----

shader_scope seam_shader_open_scope(shader_compiler *c);
void seam_shader_close_scope(shader_compiler *c, shader_scope scope);
uint32_t seam_shader_take_cells(shader_compiler *c, uint32_t count);

/// Reads a name that is not the language's own.
shader_token seam_shader_read_new_name(shader_compiler *c);

/// Gives a name to cells that hold `value`.
shader_variable *seam_shader_declare(shader_compiler *c, const shader_token *name,
                                     const shader_value *value, bool is_writable);
shader_value seam_shader_look_up(shader_compiler *c, const shader_token *name);
void seam_shader_store(shader_compiler *c, const shader_value *target, shader_value value);

/// An int may stand for a float. Any other difference fails.
shader_value seam_shader_convert(shader_compiler *c, shader_value value, shader_type type);

// ---- expressions.c, calls.c, library.c, slopes.c and statements.c ----

shader_value seam_shader_read_expression(shader_compiler *c);
shader_id seam_shader_read_condition(shader_compiler *c);

typedef struct shader_arguments {
    shader_value items[SHADER_MOST_PARAMETERS];
    uint32_t count;
} shader_arguments;

/// Each reads the arguments in brackets too.
shader_value seam_shader_read_call(shader_compiler *c, const shader_token *name);
shader_value seam_shader_read_constructor(shader_compiler *c, shader_type type, uint32_t place);

/// Reads a function's body. With no arguments its parameters are zero.
shader_value seam_shader_run_function(shader_compiler *c, uint32_t number,
                                      const shader_arguments *arguments, bool is_entry);

extern const char seam_shader_library_names[];

/// Gives a value of SHADER_NO_TYPE when the library has no such function for these arguments.
shader_value seam_shader_call_library(shader_compiler *c, const char *name,
                                      const shader_arguments *arguments);
shader_id seam_shader_truncate(shader_compiler *c, shader_id number);
shader_value seam_shader_normalize(shader_compiler *c, shader_value vector);

/// Emits the larger footprint of a pixel in a texture that is read at (u, v).
shader_id seam_shader_footprint(shader_compiler *c, uint8_t texture, shader_id u, shader_id v);

/// Reads statements up to the closing brace, in the scope that is open.
void seam_shader_read_block(shader_compiler *c);
void seam_shader_read_variables(shader_compiler *c, shader_type type, bool is_constant);

// ---- stages.c, flat.c and glsl.c ----

/// Compiles the last function as a stage of the program.
void seam_shader_compile_stage(shader_compiler *c, shader_stage_kind kind);

/// Each turns the cells of a stage from what a quad has to what a shader sees, or back.
void seam_shader_enter_flat_space(shader_compiler *c);
void seam_shader_leave_flat_space(shader_compiler *c, seam_shader_stage *stage);

/// Returns false when memory has run out.
bool seam_shader_write_glsl(seam_shader_stage *stage, const seam_allocator *allocator);

#endif
