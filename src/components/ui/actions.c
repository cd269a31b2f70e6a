// The actions that a game uses.
#include "components/ui/widgets.h"
#include "input/internal.h"

#include <string.h>

static bool lists(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; at != NULL && (at = strstr(at, word)) != NULL; at += length) {
        if ((at == words || at[-1] == ' ') && (at[length] == '\0' || at[length] == ' ')) {
            return true;
        }
    }
    return false;
}

static bool is_read_by_component(seam_world *world, const char *action)
{
    const seam_loader *loader = seam_world_loader(world);
    uint32_t count = 0;
    const seam_registration *all =
        loader != NULL ? seam_loader_registrations(loader, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (lists(all[i].actions, action) && seam_world_oldest(world, all[i].type).id != 0) {
            return true;
        }
    }
    return false;
}

bool seam_screen_uses_action(const seam_screen *screen, const char *action)
{
    return seam_input_is_wanted(seam_world_input(screen->world), action) ||
           seam_menus_have_action(screen, action) || is_read_by_component(screen->world, action);
}

bool seam_screen_plays_with(const seam_screen *screen, const char *control)
{
    const seam_input *input = seam_world_input(screen->world);
    const char *action = NULL;
    for (uint32_t i = 0; (action = seam_input_action_name(input, i)) != NULL; i++) {
        if (seam_input_is_bound(input, action, control) &&
            !seam_menus_have_action(screen, action) && seam_screen_uses_action(screen, action)) {
            return true;
        }
    }
    return false;
}

void seam_check_action(seam_check *check, const char *field, const char *action)
{
    const seam_input *input = seam_world_input(seam_check_world(check));
    // An InputMap may add it.
    if (input == NULL || seam_input_is_defined(input, action) ||
        seam_check_scene_has(check, &seam_input_map_type)) {
        return;
    }
    seam_suggestion suggestion = {action};
    for (uint32_t i = 0; seam_input_action_name(input, i) != NULL; i++) {
        seam_suggestion_consider(&suggestion, seam_input_action_name(input, i));
    }
    seam_check_warn(check, field, "there is no action \"%.60s\"%s", action,
                    seam_suggestion_hint(&suggestion).text);
}
