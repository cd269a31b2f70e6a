#include "render/objects/labels.h"

#include "assets/internal.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/resources/textures.h"
#include "render/renderer.h"

#include <math.h>
#include <string.h>

typedef struct label_numbers {
    seam_rgba color, plate;
    float height, max_width, font_size, billboard;
} label_numbers;

static label_numbers numbers_of(const seam_label_desc *desc)
{
    return (label_numbers){desc->color,     desc->plate,     desc->height,
                           desc->max_width, desc->font_size, (float)desc->billboard};
}

seam_label_desc seam_label_defaults(const char *text)
{
    return (seam_label_desc){
        text, {1, 1, 1, 1}, .height = 0.5F, .font_size = 64, .billboard = SEAM_BILLBOARD_ALL};
}

// ---- Paintings ----

/// The image of some lettering. Its location is the lettering's numbers in hexadecimal, and then
/// its text.
typedef struct seam_painting {
    seam_cached_asset cached;
    uint64_t texture;
    seam_vec2 lines; ///< Its size, in heights of a line.
} seam_painting;

typedef struct lettering_numbers {
    uint32_t font, font_revision;
    float font_size;
    seam_rgb color;
    seam_rgba plate;
} lettering_numbers;

static const char *text_of(const seam_painting *painting)
{
    return painting->cached.location + 2 * sizeof(lettering_numbers);
}

static void release_painting(void *renderer, void *painting)
{
    seam_textures_stop_using(renderer, ((const seam_painting *)painting)->texture);
}

seam_labels seam_labels_make(seam_renderer *renderer, seam_fonts *fonts)
{
    static const seam_asset_class paintings = {sizeof(seam_painting), .release = release_painting};
    return (seam_labels){seam_handles_make(SEAM_HANDLE_LABEL, sizeof(seam_label_record)),
                         {&paintings, renderer, &renderer->context.allocator},
                         fonts};
}

void seam_labels_release(seam_labels *labels, const seam_allocator *allocator)
{
    seam_asset_cache_release(&labels->paintings);
    seam_handles_release(&labels->pool, allocator);
    seam_fonts_destroy(labels->owns_fonts ? labels->fonts : NULL);
}

/// Without a plate the letters are painted white, and the mesh's colour tints them.
static seam_lettering lettering_of(const seam_label_desc *desc)
{
    const seam_rgb own = {desc->color.r, desc->color.g, desc->color.b};
    return (seam_lettering){desc->text != NULL ? desc->text : "", desc->font_size,
                            desc->plate.a > 0 ? own : (seam_rgb){1, 1, 1}, desc->plate, desc->font};
}

static bool look_alike(const seam_lettering *a, const seam_lettering *b)
{
    return strcmp(a->text, b->text) == 0 && a->font_size == b->font_size &&
           a->font.id == b->font.id && seam_same_bytes(&a->color, &b->color, sizeof a->color) &&
           seam_same_bytes(&a->plate, &b->plate, sizeof a->plate);
}

static bool need_fonts(const seam_api_call *call)
{
    seam_labels *labels = call->renderer->labels;
    seam_error cause;
    if (labels->fonts == NULL) {
        labels->owns_fonts = true;
        labels->fonts =
            seam_fonts_create(&(seam_fonts_desc){.context = call->renderer->context}, &cause);
    }
    return labels->fonts != NULL || seam_call_pass_on(call, &cause);
}

static bool paint(const seam_api_call *call, seam_painting *painting,
                  const seam_lettering *lettering)
{
    seam_renderer *renderer = call->renderer;
    seam_image image;
    float line_pixels = 1;
    seam_error cause;
    if (!seam_lettering_paint(lettering, renderer->labels->fonts, &renderer->context.allocator,
                              &image, &line_pixels, &cause)) {
        return seam_call_pass_on(call, &cause);
    }
    painting->lines =
        (seam_vec2){(float)image.width / line_pixels, (float)image.height / line_pixels};
    painting->texture = seam_textures_adopt(call, &image, false);
    return painting->texture != 0;
}

static void spell_out(const seam_lettering *lettering, const seam_fonts *fonts,
                      seam_text_buffer *location)
{
    const lettering_numbers numbers = {(uint32_t)lettering->font.id, seam_fonts_revision(fonts),
                                       lettering->font_size, lettering->color, lettering->plate};
    uint8_t bytes[sizeof numbers];
    memcpy(bytes, &numbers, sizeof bytes);
    for (size_t i = 0; i < sizeof numbers; i++) {
        seam_text_append_bytes(location, &"0123456789abcdef"[bytes[i] / 16], 1);
        seam_text_append_bytes(location, &"0123456789abcdef"[bytes[i] % 16], 1);
    }
    seam_text_append(location, lettering->text);
}

static void drop_painting(seam_labels *labels, seam_painting *painting)
{
    if (painting != NULL) {
        seam_asset_cache_drop(&labels->paintings, &painting->cached);
    }
}

/// NULL after a failure, which is reported.
static seam_painting *take_painting(const seam_api_call *call, const seam_lettering *lettering)
{
    seam_labels *labels = call->renderer->labels;
    seam_text_buffer location = {call->renderer->context.allocator};
    spell_out(lettering, labels->fonts, &location);
    seam_painting *painting =
        location.failed ? NULL : seam_asset_cache_take(&labels->paintings, location.data);
    seam_text_release(&location);
    if (painting == NULL) {
        seam_call_out_of_memory(call);
    } else if (painting->texture == 0 && !paint(call, painting, lettering)) {
        drop_painting(labels, painting);
        return NULL;
    }
    return painting;
}

// ---- Showing ----

static seam_material label_material(uint64_t texture)
{
    seam_material material = seam_material_defaults();
    material.shading = SEAM_SHADING_UNLIT;
    material.blending = SEAM_BLEND_ALWAYS;
    material.ignores_tone_mapping = true;
    material.maps[SEAM_MAP_ALBEDO] =
        (seam_material_map){{texture}, .wrap_u = SEAM_WRAP_CLAMP, .wrap_v = SEAM_WRAP_CLAMP};
    return material;
}

static bool repaint(const seam_api_call *call, seam_label_record *label,
                    const seam_lettering *lettering)
{
    seam_painting *painting = take_painting(call, lettering);
    if (painting == NULL) {
        return false;
    }
    const seam_material material = label_material(painting->texture);
    const bool is_shown = seam_meshes_set_material(call, label->mesh, &material);
    drop_painting(call->renderer->labels, is_shown ? label->painting : painting);
    label->painting = is_shown ? painting : label->painting;
    return is_shown;
}

static bool fit_mesh(const seam_api_call *call, const seam_label_record *label)
{
    const seam_label_desc *desc = &label->desc;
    const seam_vec2 lines = label->painting->lines;
    const float most = desc->max_width > 0 ? desc->max_width / lines.x : INFINITY;
    const float line_height = fminf(fabsf(desc->height), fminf(most, SEAM_LARGEST_FACTOR));
    seam_shape plane = seam_shape_defaults(SEAM_PRIMITIVE_PLANE);
    plane.width = lines.x * line_height;
    plane.height = lines.y * line_height;

    seam_mesh_options options = {0};
    seam_mesh_get_options(call->renderer, seam_meshes_handle(call->renderer, label->mesh),
                          &options);
    options.billboard = desc->billboard;
    seam_meshes_set_options(call->renderer, label->mesh, &options);
    seam_meshes_set_color(call->renderer, label->mesh,
                          desc->plate.a > 0 ? (seam_rgba){1, 1, 1, desc->color.a} : desc->color);
    return seam_meshes_set_shape(call, label->mesh, &plane);
}

static bool apply(const seam_api_call *call, seam_label_record *label, const seam_label_desc *desc)
{
    if (!seam_call_check_choice(call, (int)desc->billboard, SEAM_BILLBOARD_Y,
                                "kind of billboard") ||
        !need_fonts(call)) {
        return false;
    }
    const seam_lettering before = lettering_of(&label->desc);
    const seam_lettering now = lettering_of(desc);
    if ((label->painting == NULL || !look_alike(&before, &now)) && !repaint(call, label, &now)) {
        return false;
    }
    label->desc = *desc;
    label->desc.text = text_of(label->painting);
    return fit_mesh(call, label);
}

void seam_labels_follow_fonts(seam_renderer *renderer)
{
    seam_labels *labels = renderer->labels;
    if (labels->fonts == NULL || seam_fonts_poll(labels->fonts) == labels->font_revision) {
        return;
    }
    labels->font_revision = seam_fonts_revision(labels->fonts);
    SEAM_FOR_EACH_LIVE (seam_label_record, label, &labels->pool) {
        const seam_api_call call = SEAM_CALL(renderer, label->id);
        const seam_lettering lettering = lettering_of(&label->desc);
        if (repaint(&call, label, &lettering)) {
            label->desc.text = text_of(label->painting);
            fit_mesh(&call, label);
        }
    }
}

// ---- Labels ----

static void remove_label(seam_renderer *renderer, void *item)
{
    const seam_label_record *label = item;
    seam_meshes_remove(renderer, label->mesh);
    drop_painting(renderer->labels, label->painting);
    seam_handles_remove(&renderer->labels->pool, seam_handle_slot(label->id));
}

seam_label seam_label_create(seam_renderer *renderer, const seam_label_desc *desc)
{
    const seam_label_desc chosen = desc != NULL ? *desc : seam_label_defaults(NULL);
    const label_numbers numbers = numbers_of(&chosen);
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    seam_label_record *label = seam_call_add(&call, &renderer->labels->pool);
    bool made = label != NULL;
    if (made) {
        const seam_material blank = label_material(0);
        label->mesh = seam_meshes_add(&call, &blank, SEAM_NODE_OWNED);
        made = label->mesh != SEAM_NO_SLOT && apply(&call, label, &chosen);
    }
    if (label != NULL && !made) {
        remove_label(renderer, label);
    }
    return (seam_label){seam_call_end_create(&call, made)};
}

bool seam_label_destroy(seam_renderer *renderer, seam_label label)
{
    return seam_call_destroy(&SEAM_CALL(renderer, label.id), &renderer->labels->pool, remove_label);
}

bool seam_label_set(seam_renderer *renderer, seam_label label, const seam_label_desc *desc)
{
    const seam_label_desc chosen = desc != NULL ? *desc : seam_label_defaults(NULL);
    const label_numbers numbers = numbers_of(&chosen);
    const seam_api_call call = SEAM_CALL_WITH(renderer, label.id, &numbers);
    seam_label_record *record = seam_call_begin(&call, &renderer->labels->pool);
    return seam_call_end(&call, record != NULL && apply(&call, record, &chosen));
}

bool seam_label_set_text(seam_renderer *renderer, seam_label label, const char *text)
{
    const seam_api_call call = SEAM_CALL(renderer, label.id);
    seam_label_record *record = seam_call_begin(&call, &renderer->labels->pool);
    if (record == NULL) {
        return seam_call_end(&call, false);
    }
    seam_label_desc desc = record->desc;
    desc.text = text;
    return seam_call_end(&call, apply(&call, record, &desc));
}

bool seam_label_get(seam_renderer *renderer, seam_label label, seam_label_desc *desc)
{
    return SEAM_CALL_GET(renderer, label.id, &renderer->labels->pool, seam_label_record, desc,
                         desc);
}

seam_mesh seam_label_mesh(seam_renderer *renderer, seam_label label)
{
    const seam_label_record *record =
        seam_call_begin(&SEAM_CALL(renderer, label.id), &renderer->labels->pool);
    return seam_meshes_handle(renderer, record != NULL ? record->mesh : SEAM_NO_SLOT);
}
