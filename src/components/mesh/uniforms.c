// The values that a component gives a shader's uniforms.
#include "base/internal.h"
#include "components/mesh/shaders.h"
#include "math/internal.h"

static const seam_field number_element = {.kind = SEAM_KIND_FLOAT};
const seam_field seam_uniform_element = {
    .kind = SEAM_KIND_LIST, .element = &number_element, .is_vector = true};
const seam_field seam_shader_texture_element = {.kind = SEAM_KIND_ASSET, .asset = SEAM_ASSET_IMAGE};

static const seam_field fields[] = {SEAM_SHADER_FIELDS(seam_shader_material, )};

const seam_type seam_shader_material_type = {
    SEAM_TYPE(seam_shader_material, "ShaderMaterial", fields)};

/// The map's count when it has no such key.
static uint32_t index_of(const seam_map *map, const char *key)
{
    uint32_t index = 0;
    while (index < map->count && !seam_same_text(map->keys[index], key)) {
        index++;
    }
    return index;
}

static const seam_list *numbers_at(const seam_map *uniforms, uint32_t index)
{
    return index < uniforms->count ? (const seam_list *)uniforms->values + index : NULL;
}

static bool fits(const seam_list *given, const seam_shader_uniform *uniform)
{
    return (given->count == uniform->count || (given->count == 3 && uniform->count == 4)) &&
           seam_floats_are_finite(given->items, given->count * sizeof(float));
}

void seam_uniform_read(const seam_shader_material *material, const seam_shader_program *program,
                       const seam_shader_uniform *uniform, float values[4])
{
    const seam_list *given =
        numbers_at(&material->uniforms, index_of(&material->uniforms, uniform->name));
    values[3] = 1;
    if (given != NULL && fits(given, uniform)) {
        memcpy(values, given->items, given->count * sizeof *values);
    } else {
        memcpy(values, &program->defaults[uniform->first], uniform->count * sizeof *values);
    }
}

const char *seam_uniform_image(const seam_shader_material *material, const char *name)
{
    const uint32_t index = index_of(&material->textures, name);
    const char *const *locations = material->textures.values;
    return index < material->textures.count && !seam_same_text(locations[index], NULL)
               ? locations[index]
               : NULL;
}

static bool fits_by_name(const seam_shader_program *program, const char *name,
                         const seam_list *numbers, seam_error *error)
{
    const seam_shader_uniform *uniform = seam_shader_program_find(program, name);
    if (uniform == NULL) {
        seam_suggestion suggestion = {name != NULL ? name : ""};
        for (uint32_t i = 0; i < program->uniform_count; i++) {
            seam_suggestion_consider(&suggestion, program->uniforms[i].name);
        }
        return seam_error_set(error, SEAM_ERROR_NOT_FOUND, "the shader has no uniform \"%.80s\"%s",
                              suggestion.written, seam_suggestion_hint(&suggestion).text);
    }
    if ((uniform->kind == SEAM_UNIFORM_TEXTURE) != (numbers == NULL)) {
        return seam_error_set(error, SEAM_ERROR_FORMAT, "\"%s\" belongs under \"%s\"", name,
                              numbers == NULL ? "uniforms" : "textures");
    }
    return numbers == NULL || fits(numbers, uniform) ||
           seam_error_set(error, SEAM_ERROR_FORMAT, "the uniform \"%s\" takes %u finite number%s",
                          name, uniform->count, uniform->count == 1 ? "" : "s");
}

bool seam_uniforms_fit(const seam_shader_material *material, const seam_shader_program *program,
                       seam_error *error)
{
    bool all_fit = true;
    for (uint32_t i = 0; all_fit && i < material->uniforms.count; i++) {
        all_fit = fits_by_name(program, material->uniforms.keys[i],
                               numbers_at(&material->uniforms, i), error);
    }
    for (uint32_t i = 0; all_fit && i < material->textures.count; i++) {
        all_fit = fits_by_name(program, material->textures.keys[i], NULL, error);
    }
    return all_fit;
}

// ---- Writing ----

/// Rebuilds the map with one entry replaced, or at its count added.
static bool put(seam_shader_material *material, uint32_t index, const char *name, seam_list numbers,
                const seam_allocator *allocator)
{
    const seam_map *old = &material->uniforms;
    const uint32_t count = old->count + (index == old->count);
    const char **keys = seam_allocate(allocator, count, sizeof *keys);
    seam_list *values = seam_allocate(allocator, count, sizeof *values);
    for (uint32_t i = 0; keys != NULL && values != NULL && i < count; i++) {
        keys[i] = i == index ? name : old->keys[i];
        values[i] = i == index ? numbers : *numbers_at(old, i);
    }
    const seam_shader_material wanted = {.uniforms = {keys, values, count}};
    const bool is_put =
        keys != NULL && values != NULL &&
        seam_field_assign(seam_type_find_field(&seam_shader_material_type, "uniforms"), material,
                          &wanted, allocator);
    seam_free(allocator, keys);
    seam_free(allocator, values);
    return is_put;
}

bool seam_shader_material_set_uniform(const seam_world *world, seam_shader_material *material,
                                      const char *name, const float *values, uint32_t count)
{
    if (material == NULL || name == NULL || values == NULL || count < 1 || count > 4) {
        seam_log(&seam_world_context(world)->logger, SEAM_SEVERITY_ERROR,
                 "%s needs a material, a name and 1 to 4 numbers", __func__);
        return false;
    }
    const uint32_t index = index_of(&material->uniforms, name);
    const seam_list *held = numbers_at(&material->uniforms, index);
    if (held != NULL && held->count == count) {
        memmove((void *)held->items, values, count * sizeof *values);
        return true;
    }
    return put(material, index, name, (seam_list){values, count}, seam_world_allocator(world));
}
