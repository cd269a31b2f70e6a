// SDL's game controllers as gamepads in the W3C standard layout.
#include "sdl/window.h"

/// A trigger is a button here. It comes up a little later than it goes down, so that a resting
/// finger does not make it chatter.
static const float TRIGGER_DOWN = 0.3F;
static const float TRIGGER_UP = 0.2F;

static const SDL_GameControllerButton BUTTONS[SEAM_PAD_BUTTONS] = {
    [SEAM_PAD_SOUTH] = SDL_CONTROLLER_BUTTON_A,
    [SEAM_PAD_EAST] = SDL_CONTROLLER_BUTTON_B,
    [SEAM_PAD_WEST] = SDL_CONTROLLER_BUTTON_X,
    [SEAM_PAD_NORTH] = SDL_CONTROLLER_BUTTON_Y,
    [SEAM_PAD_LEFT_SHOULDER] = SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
    [SEAM_PAD_RIGHT_SHOULDER] = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    [SEAM_PAD_LEFT_TRIGGER] = SDL_CONTROLLER_BUTTON_INVALID,
    [SEAM_PAD_RIGHT_TRIGGER] = SDL_CONTROLLER_BUTTON_INVALID,
    [SEAM_PAD_BACK] = SDL_CONTROLLER_BUTTON_BACK,
    [SEAM_PAD_START] = SDL_CONTROLLER_BUTTON_START,
    [SEAM_PAD_LEFT_STICK] = SDL_CONTROLLER_BUTTON_LEFTSTICK,
    [SEAM_PAD_RIGHT_STICK] = SDL_CONTROLLER_BUTTON_RIGHTSTICK,
    [SEAM_PAD_UP] = SDL_CONTROLLER_BUTTON_DPAD_UP,
    [SEAM_PAD_DOWN] = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
    [SEAM_PAD_LEFT] = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    [SEAM_PAD_RIGHT] = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
    [SEAM_PAD_HOME] = SDL_CONTROLLER_BUTTON_GUIDE,
};

static const SDL_GameControllerAxis AXES[SEAM_PAD_AXES] = {
    [SEAM_PAD_LEFT_X] = SDL_CONTROLLER_AXIS_LEFTX,
    [SEAM_PAD_LEFT_Y] = SDL_CONTROLLER_AXIS_LEFTY,
    [SEAM_PAD_RIGHT_X] = SDL_CONTROLLER_AXIS_RIGHTX,
    [SEAM_PAD_RIGHT_Y] = SDL_CONTROLLER_AXIS_RIGHTY,
};

void seam_sdl_pads_open(sdl_window *window)
{
    // Buttons go by their place, not by the letters that a Nintendo pad prints on them.
    SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
    window->has_pad_system = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

void seam_sdl_pads_close(sdl_window *window)
{
    for (uint32_t i = 0; i < SEAM_MAX_PADS; i++) {
        if (window->pads[i].controller != NULL) {
            SDL_GameControllerClose(window->pads[i].controller);
        }
    }
    if (window->has_pad_system) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

/// The place of a controller, or with NULL the first free one. SEAM_MAX_PADS when there is none.
static uint32_t find_pad(const sdl_window *window, const SDL_GameController *controller)
{
    uint32_t index = 0;
    while (index < SEAM_MAX_PADS && window->pads[index].controller != controller) {
        index++;
    }
    return index;
}

static uint32_t find_instance(const sdl_window *window, SDL_JoystickID instance)
{
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(instance);
    return controller != NULL ? find_pad(window, controller) : SEAM_MAX_PADS;
}

// ---- Buttons and sticks ----

static void report_button(const sdl_poller *poll, uint32_t index, seam_pad_button button, bool down)
{
    bool *reported = &poll->window->pads[index].buttons[button];
    if (*reported != down) {
        *reported = down;
        const seam_input_kind kind = down ? SEAM_INPUT_PAD_DOWN : SEAM_INPUT_PAD_UP;
        poll->sink(poll->user, &(seam_input_event){kind, .pad = index, .pad_button = button});
    }
}

void seam_sdl_pads_take_button(const sdl_poller *poll, const SDL_ControllerButtonEvent *event)
{
    const uint32_t index = find_instance(poll->window, event->which);
    for (seam_pad_button button = 0; index < SEAM_MAX_PADS && button < SEAM_PAD_BUTTONS; button++) {
        if (BUTTONS[button] == event->button) {
            report_button(poll, index, button, event->state == SDL_PRESSED);
        }
    }
}

static float read_axis(const sdl_pad *pad, SDL_GameControllerAxis axis)
{
    const float value = SDL_GameControllerGetAxis(pad->controller, axis);
    return seam_clamp(value / SDL_JOYSTICK_AXIS_MAX, -1, 1);
}

static bool read_button(const sdl_pad *pad, seam_pad_button button)
{
    if (BUTTONS[button] != SDL_CONTROLLER_BUTTON_INVALID) {
        return SDL_GameControllerGetButton(pad->controller, BUTTONS[button]) != 0;
    }
    const SDL_GameControllerAxis trigger = button == SEAM_PAD_LEFT_TRIGGER
                                               ? SDL_CONTROLLER_AXIS_TRIGGERLEFT
                                               : SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
    return read_axis(pad, trigger) > (pad->buttons[button] ? TRIGGER_UP : TRIGGER_DOWN);
}

static void report_changes(const sdl_poller *poll, uint32_t index)
{
    sdl_pad *pad = &poll->window->pads[index];
    for (seam_pad_button button = 0; button < SEAM_PAD_BUTTONS; button++) {
        report_button(poll, index, button, read_button(pad, button));
    }
    for (seam_pad_axis axis = 0; axis < SEAM_PAD_AXES; axis++) {
        const float value = read_axis(pad, AXES[axis]);
        if (value != pad->axes[axis]) {
            pad->axes[axis] = value;
            const seam_input_event moved = {SEAM_INPUT_PAD_AXIS, .pad = index, .pad_axis = axis,
                                            .axis_value = value};
            poll->sink(poll->user, &moved);
        }
    }
}

// ---- Plugging ----

static void drop_unplugged(const sdl_poller *poll)
{
    for (uint32_t index = 0; index < SEAM_MAX_PADS; index++) {
        sdl_pad *pad = &poll->window->pads[index];
        if (pad->controller != NULL && !SDL_GameControllerGetAttached(pad->controller)) {
            SDL_GameControllerClose(pad->controller);
            *pad = (sdl_pad){0};
            poll->sink(poll->user, &(seam_input_event){SEAM_INPUT_PAD_DISCONNECTED, .pad = index});
        }
    }
}

static void adopt_plugged(const sdl_poller *poll)
{
    sdl_window *window = poll->window;
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        const uint32_t index = find_pad(window, NULL);
        const SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device);
        const bool is_new = find_instance(window, instance) == SEAM_MAX_PADS;
        if (index == SEAM_MAX_PADS || !is_new || !SDL_IsGameController(device)) {
            continue;
        }
        window->pads[index].controller = SDL_GameControllerOpen(device);
        if (window->pads[index].controller != NULL) {
            poll->sink(poll->user, &(seam_input_event){SEAM_INPUT_PAD_CONNECTED, .pad = index});
        }
    }
}

void seam_sdl_pads_poll(const sdl_poller *poll)
{
    drop_unplugged(poll);
    adopt_plugged(poll);
    for (uint32_t index = 0; index < SEAM_MAX_PADS; index++) {
        if (poll->window->pads[index].controller != NULL) {
            report_changes(poll, index);
        }
    }
}
