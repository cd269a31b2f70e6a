// The actions of a PlayerInput: the usual ones, and then its own.
#ifndef SEAM_ARCADE_MOVEMENT_BINDINGS_H
#define SEAM_ARCADE_MOVEMENT_BINDINGS_H

#include <seam/arcade.h>

enum {
    SEAM_ACTION_FORWARD,
    SEAM_ACTION_BACKWARD,
    SEAM_ACTION_LEFT,
    SEAM_ACTION_RIGHT,
    SEAM_ACTION_JUMP,
    SEAM_MOST_ACTIONS = 31,
};

/// NULL past the last.
const char *seam_action_name(const seam_player_input *player, uint32_t index);

/// All of an action's keys as one switch, and all of its buttons.
seam_switch seam_action_keys(const seam_player_input *player, const char *action,
                             const seam_input *input);
seam_switch seam_action_buttons(const seam_player_input *player, const char *action,
                                const seam_pad *pad);

#endif
