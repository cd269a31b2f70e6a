#include "arcade/movement/bindings.h"

#include "components/library.h"

typedef struct usual_action {
    const char *name;
    const char *keys[2];
    int32_t button; ///< Or -1.
} usual_action;

static const usual_action usual[] = {
    {"moveForward", {"KeyW", "ArrowUp"}, -1}, {"moveBackward", {"KeyS", "ArrowDown"}, -1},
    {"moveLeft", {"KeyA", "ArrowLeft"}, -1},  {"moveRight", {"KeyD", "ArrowRight"}, -1},
    {"jump", {"Space"}, SEAM_PAD_SOUTH},      {"attack", {"KeyE", "Enter"}, SEAM_PAD_WEST},
    {"interact", {"KeyF"}, SEAM_PAD_NORTH},
};

static const usual_action *find_usual(const char *action)
{
    for (uint32_t i = 0; i < SEAM_COUNT(usual); i++) {
        if (seam_arcade_same_text(usual[i].name, action)) {
            return &usual[i];
        }
    }
    return NULL;
}

static const seam_list *find_own(const seam_map *bindings, const char *action)
{
    for (uint32_t i = 0; i < bindings->count; i++) {
        if (seam_arcade_same_text(bindings->keys[i], action)) {
            return (const seam_list *)bindings->values + i;
        }
    }
    return NULL;
}

const char *seam_action_name(const seam_player_input *player, uint32_t index)
{
    if (index < SEAM_COUNT(usual)) {
        return usual[index].name;
    }
    uint32_t next = SEAM_COUNT(usual);
    const seam_map *maps[] = {&player->key_bindings, &player->gamepad_bindings};
    for (uint32_t map = 0; map < SEAM_COUNT(maps) && index < SEAM_MOST_ACTIONS; map++) {
        for (uint32_t i = 0; i < maps[map]->count; i++) {
            const char *name = maps[map]->keys[i];
            const bool is_new =
                find_usual(name) == NULL && (map == 0 || find_own(maps[0], name) == NULL);
            if (is_new && next++ == index) {
                return name;
            }
        }
    }
    return NULL;
}

static seam_switch either(seam_switch a, seam_switch b)
{
    return (seam_switch){a.held || b.held, a.pressed || b.pressed, a.released || b.released};
}

seam_switch seam_action_keys(const seam_player_input *player, const char *action,
                             const seam_input *input)
{
    const seam_list *own = find_own(&player->key_bindings, action);
    const usual_action *known = find_usual(action);
    const seam_list fallback =
        known != NULL ? (seam_list){known->keys, SEAM_COUNT(known->keys)} : (seam_list){0};
    const seam_list codes = own != NULL ? *own : fallback;
    seam_switch all = {0};
    for (uint32_t i = 0; i < codes.count; i++) {
        const char *code = ((const char *const *)codes.items)[i];
        all = code != NULL ? either(all, seam_input_key(input, seam_key_find(code))) : all;
    }
    return all;
}

seam_switch seam_action_buttons(const seam_player_input *player, const char *action,
                                const seam_pad *pad)
{
    const seam_list *own = find_own(&player->gamepad_bindings, action);
    const usual_action *known = find_usual(action);
    const seam_list fallback = known != NULL ? (seam_list){&known->button, 1} : (seam_list){0};
    const seam_list buttons = own != NULL ? *own : fallback;
    seam_switch all = {0};
    for (uint32_t i = 0; i < buttons.count; i++) {
        const int32_t button = ((const int32_t *)buttons.items)[i];
        all = button >= 0 && button < SEAM_PAD_BUTTONS ? either(all, pad->buttons[button]) : all;
    }
    return all;
}
