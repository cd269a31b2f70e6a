// The setting and the field that a Toggle, a Slider or a TextField keeps its value in.
#include "components/internal.h"
#include "components/ui/widgets.h"

#include <math.h>
#include <string.h>

const seam_service seam_settings_owner_service = {"settings"};

/// How each of the three structs starts. The first row of each table is its own value.
typedef struct linked_control {
    seam_control_basics control;
    seam_value_link link;
} linked_control;

static const char volume_prefix[] = "volume.";

static bool find_bus(const char *setting, seam_audio_bus *bus)
{
    static const char *const names[] = {[SEAM_AUDIO_BUS_EFFECTS] = "volume.effects",
                                        [SEAM_AUDIO_BUS_MUSIC] = "volume.music",
                                        [SEAM_AUDIO_BUS_MASTER] = "volume.master"};
    for (*bus = 0; *bus < SEAM_COUNT(names); ++*bus) {
        if (seam_same_text(setting, names[*bus])) {
            return true;
        }
    }
    return false;
}

/// NULL for a link with no setting.
static const seam_settings_owner *owner_of(const seam_world *world, const seam_value_link *link)
{
    return !seam_same_text(link->setting, NULL)
               ? seam_service_get(world, &seam_settings_owner_service)
               : NULL;
}

static bool find_field(const seam_widget_call *call, seam_live_field *field)
{
    const linked_control *linked = call->value;
    return seam_live_field_find(call->screen->world, call->entity,
                                seam_caption_target(call, &linked->control.caption),
                                linked->link.field, field);
}

/// What the right end of a slider that runs past 1, such as to 100, makes of a full volume.
static double full_volume(const seam_widget_call *call)
{
    const seam_ui_slider *slider = SEAM_GET(call->screen->world, call->entity, seam_ui_slider);
    return slider == call->value ? fmax(slider->max, 1) : 1;
}

// ---- Reading ----

static bool read_setting(const seam_widget_call *call, const seam_value_link *link, double *number)
{
    const seam_world *world = call->screen->world;
    const seam_settings_owner *owner = owner_of(world, link);
    seam_audio_bus bus;
    if (find_bus(link->setting, &bus) && seam_world_audio(world) != NULL) {
        *number = seam_audio_get_bus_volume(seam_world_audio(world), bus) * full_volume(call);
        return true;
    }
    return owner != NULL && owner->get_number(owner->user, link->setting, number);
}

double seam_link_number(const seam_widget_call *call, const seam_value_link *link, double own)
{
    seam_live_field field;
    if (!read_setting(call, link, &own) && find_field(call, &field)) {
        seam_live_field_number(call->screen->world, &field, &own);
    }
    return own;
}

static const char *read_text_setting(const seam_world *world, const seam_value_link *link)
{
    const seam_settings_owner *owner = owner_of(world, link);
    return owner != NULL ? owner->get_text(owner->user, link->setting) : NULL;
}

const char *seam_link_text(const seam_widget_call *call, const seam_value_link *link,
                           const char *own, seam_field_text *room)
{
    const char *text = read_text_setting(call->screen->world, link);
    seam_live_field field;
    if (text == NULL && find_field(call, &field)) {
        text = seam_live_field_text(call->screen->world, &field, room);
    }
    return text != NULL ? text : own;
}

// ---- Writing ----

static seam_field_path own_value_of(const seam_type *type)
{
    const seam_field *first = &type->fields[0];
    return (seam_field_path){type, {first}, first, first->kind, first->offset};
}

static void write_number_to_fields(const seam_widget_call *call, const seam_type *type,
                                   double number)
{
    const seam_field_path own = own_value_of(type);
    seam_live_field field;
    if (find_field(call, &field)) {
        seam_entity_write_number(call->screen->world, field.holder, &field.path, number);
    }
    seam_entity_write_number(call->screen->world, call->entity, &own, number);
}

static void write_text_to_fields(const seam_widget_call *call, const char *text)
{
    const seam_field_path own = own_value_of(&seam_ui_text_field_type);
    seam_live_field field;
    if (find_field(call, &field)) {
        seam_entity_write_text(call->screen->world, field.holder, &field.path, text);
    }
    seam_entity_write_text(call->screen->world, call->entity, &own, text);
}

void seam_link_set_number(const seam_widget_call *call, const seam_type *type, double number)
{
    const seam_world *world = call->screen->world;
    const seam_value_link *link = &((const linked_control *)call->value)->link;
    const seam_settings_owner *owner = owner_of(world, link);
    seam_audio_bus bus;
    if (find_bus(link->setting, &bus) && seam_world_audio(world) != NULL) {
        seam_audio_set_bus_volume(seam_world_audio(world), bus,
                                  (float)(number / full_volume(call)));
    } else if (owner != NULL) {
        owner->set_number(owner->user, link->setting, number, type == &seam_ui_toggle_type);
    }
    write_number_to_fields(call, type, number);
}

void seam_link_set_text(const seam_widget_call *call, const char *text)
{
    const seam_value_link *link = &((const linked_control *)call->value)->link;
    const seam_settings_owner *owner = owner_of(call->screen->world, link);
    if (owner != NULL) {
        owner->set_text(owner->user, link->setting, text);
    }
    write_text_to_fields(call, text);
}

// ---- Settings that were kept from an earlier run ----

/// The volumes and fullscreen are in no recording, so the world must not learn of them.
static bool is_games_own(const char *setting)
{
    seam_audio_bus bus;
    return !find_bus(setting, &bus) && !seam_same_text(setting, "fullscreen");
}

static void follow_setting(seam_screen *screen, seam_entity entity, const seam_type *type)
{
    const linked_control *linked = seam_entity_get_enabled(screen->world, entity, type);
    if (linked == NULL || !is_games_own(linked->link.setting)) {
        return;
    }
    const seam_widget_call call = {screen, entity, linked};
    double number = 0;
    if (type == &seam_ui_text_field_type) {
        const char *text = read_text_setting(screen->world, &linked->link);
        if (text != NULL) {
            write_text_to_fields(&call, text);
        }
    } else if (read_setting(&call, &linked->link, &number)) {
        write_number_to_fields(&call, type, number);
    }
}

static void follow_settings(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    seam_screen *screen = seam_screen_of(seam_system_world(system));
    follow_setting(screen, loop->entities[0], &seam_ui_toggle_type);
    follow_setting(screen, loop->entities[0], &seam_ui_slider_type);
    follow_setting(screen, loop->entities[0], &seam_ui_text_field_type);
}

const seam_system_desc seam_links_system = {
    .name = "ui.settings",
    .query.any_of = {&seam_ui_toggle_type, &seam_ui_slider_type, &seam_ui_text_field_type},
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_BUILD,
    .unpausable = true,
    .each_entity = follow_settings,
};

void seam_check_link(seam_check *check, const seam_control_basics *control,
                     const seam_value_link *link, seam_field_use use)
{
    const char *setting = link->setting != NULL ? link->setting : "";
    seam_check_caption(check, &control->caption);
    seam_field_path path;
    // A map's entry can be shown, and not set.
    if (seam_check_field_path(check, "field", link->field, use, &path)) {
        seam_check_live_field(check, "field", link->field, control->caption.target, use);
    }
    if (is_games_own(setting) && strncmp(setting, volume_prefix, sizeof volume_prefix - 1) == 0) {
        seam_check_warn(check, "setting",
                        "the volumes are volume.master, volume.music and volume.effects");
    } else if (!is_games_own(setting) && use == SEAM_FIELD_AS_TEXT) {
        seam_check_warn(check, "setting", "it is not text; use a Slider or a Toggle");
    }
}
