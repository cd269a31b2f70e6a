#include "scene/keys.h"

static const seam_field hint_fields[] = {
    {SEAM_FIELD(seam_control_hint, key, "key", SEAM_KIND_STRING),
     .help = "What the player presses."},
    {SEAM_FIELD(seam_control_hint, label, "label", SEAM_KIND_STRING),
     .help = "What pressing it does."},
};
static const seam_type hint_type = {SEAM_TYPE(seam_control_hint, "ControlHint", hint_fields)};
static const seam_field hint_element = {.kind = SEAM_KIND_STRUCT, .type = &hint_type};

static const seam_field font_element = {.kind = SEAM_KIND_ASSET, .asset = SEAM_ASSET_FONT};
static const seam_field include_element = {.kind = SEAM_KIND_ASSET, .asset = SEAM_ASSET_INCLUDE};

#define SCENE_KEY(member, name, kind) SEAM_FIELD(seam_scene_keys, member, name, kind)

static const seam_field scene_fields[] = {
    {SCENE_KEY(schema, "$schema", SEAM_KIND_JSON),
     .help = "Where an editor finds the schema of this file."},
    {SCENE_KEY(version, "version", SEAM_KIND_INT), .minimum = 1, .maximum = INT32_MAX,
     .help = "The version of the scene format."},
    {SCENE_KEY(info.name, "name", SEAM_KIND_STRING),
     .help = "The name that the loader keeps the scene under."},
    {SCENE_KEY(info.game_id, "gameId", SEAM_KIND_STRING),
     .help = "Tells this game from every other, so that it always finds its own saves."},
    {SCENE_KEY(info.game_title, "gameTitle", SEAM_KIND_STRING), .help = "The game's title."},
    {SCENE_KEY(info.scene_title, "sceneTitle", SEAM_KIND_STRING), .help = "This scene's title."},
    {SCENE_KEY(info.world_entity, "worldEntity", SEAM_KIND_STRING),
     .help = "The entity that holds the game's own state."},
    {SCENE_KEY(info.clear_color, "clearColor", SEAM_KIND_RGBA),
     .presence = SEAM_PRESENCE(seam_scene_keys, info.has_clear_color),
     .help = "The colour of the background."},
    {SCENE_KEY(info.controls, "controls", SEAM_KIND_LIST), .element = &hint_element,
     .presence = SEAM_PRESENCE(seam_scene_keys, info.has_controls),
     .help = "Hints about keys, which the HUD shows."},
    {SCENE_KEY(info.fonts, "fonts", SEAM_KIND_LIST), .element = &font_element,
     .presence = SEAM_PRESENCE(seam_scene_keys, info.has_fonts),
     .help = "Font files: the default for all text, and then those that fill its gaps."},
    {SCENE_KEY(guide, "guide", SEAM_KIND_JSON), .help = "This key has no effect."},
    {SCENE_KEY(components, "components", SEAM_KIND_JSON), .help = "This key has no effect."},
    {SCENE_KEY(systems, "systems", SEAM_KIND_JSON), .help = "This key has no effect."},
    {SCENE_KEY(config, "config", SEAM_KIND_JSON), .help = "This key has no effect."},
    {SCENE_KEY(include, "include", SEAM_KIND_LIST), .element = &include_element,
     .presence = SEAM_PRESENCE(seam_scene_keys, has_include),
     .help = "Other files, whose prefabs, entities and keys lie under those of this one."},
    {SCENE_KEY(prefabs, "prefabs", SEAM_KIND_JSON), .help = "Entities to build on, by name."},
    {SCENE_KEY(entities, "entities", SEAM_KIND_JSON), .help = "The entities, by name."},
    {SCENE_KEY(pools, "pools", SEAM_KIND_LIST), .element = &seam_saved_pool_element,
     .presence = SEAM_PRESENCE(seam_scene_keys, has_pools),
     .help = "Written by saving: which entities are slots of pools."},
    {SCENE_KEY(game, "savedGame", SEAM_KIND_STRUCT), .type = &seam_saved_game_type,
     .presence = SEAM_PRESENCE(seam_scene_keys, info.is_saved_game),
     .help = "Written by saving a game: how far it had come."},
};
static const seam_scene_keys scene_defaults = {.version = SEAM_VERSION_PLAIN};
const seam_type seam_scene_keys_type = {SEAM_TYPE(seam_scene_keys, "Scene", scene_fields),
                                        .defaults = &scene_defaults};

#define ENTITY_KEY(member, name, kind) SEAM_FIELD(seam_entity_keys, member, name, kind)

static const seam_field tag_element = {.kind = SEAM_KIND_STRING};

static const seam_field entity_fields[SEAM_ENTITY_KEY_COUNT] = {
    [SEAM_KEY_COMPONENTS] = {ENTITY_KEY(components, "components", SEAM_KIND_JSON),
                             .help = "The entity's components, by name."},
    [SEAM_KEY_TAGS] = {ENTITY_KEY(tags, "tags", SEAM_KIND_LIST), .element = &tag_element,
                       .help = "Labels that systems look for."},
    [SEAM_KEY_PREFAB] = {ENTITY_KEY(prefab, "prefab", SEAM_KIND_STRING),
                         .help = "The prefab that the entity starts from."},
    [SEAM_KEY_CHILDREN] = {ENTITY_KEY(children, "children", SEAM_KIND_JSON),
                           .help = "The entities that hang from this one, by name."},
    [SEAM_KEY_PARENT] = {ENTITY_KEY(parent, "parent", SEAM_KIND_ENTITY),
                         .help = "The entity that its Transform is relative to."},
    [SEAM_KEY_SIBLING_INDEX] = {ENTITY_KEY(sibling_index, "siblingIndex", SEAM_KIND_INT),
                                .help = "Orders the children of one parent; ties keep file order."},
    [SEAM_KEY_ACTIVE] = {ENTITY_KEY(active, "active", SEAM_KIND_BOOL),
                         .help = "Whether systems see the entity."},
    [SEAM_KEY_ANONYMOUS] = {ENTITY_KEY(anonymous, "anonymous", SEAM_KIND_BOOL),
                            .help = "Whether the entity's name holds only inside this file."},
    [SEAM_KEY_DISABLED] = {ENTITY_KEY(disabled, "disabled", SEAM_KIND_LIST),
                           .element = &tag_element,
                           .help = "The entity's components that are switched off."},
    [SEAM_KEY_SLOT] = {ENTITY_KEY(slot, "slot", SEAM_KIND_INT), .minimum = 0, .maximum = INT32_MAX,
                       .presence = SEAM_PRESENCE(seam_entity_keys, has_slot),
                       .help = "Written by saving a game: where it was stored."},
};
static const seam_entity_keys entity_defaults = SEAM_ENTITY_KEYS_DEFAULTS;
const seam_type seam_entity_keys_type = {SEAM_TYPE(seam_entity_keys, "Entity", entity_fields),
                                         .defaults = &entity_defaults};

bool seam_key_holds_entities(const seam_field *field)
{
    return field->kind == SEAM_KIND_JSON &&
           (field == &entity_fields[SEAM_KEY_CHILDREN] ||
            field == seam_type_find_field(&seam_scene_keys_type, "prefabs") ||
            field == seam_type_find_field(&seam_scene_keys_type, "entities"));
}
