// SDL's events as Seam's input.
#include "sdl/window.h"

static bool translate_key(const SDL_KeyboardEvent *key, seam_input_event *input)
{
    input->kind = key->type == SDL_KEYDOWN ? SEAM_INPUT_KEY_DOWN : SEAM_INPUT_KEY_UP;
    input->key.id = key->keysym.scancode;
    // Scancodes in this range are the usages of the HID keyboard page; the rest are SDL's own.
    return !key->repeat && input->key.id >= SDL_SCANCODE_A && input->key.id <= SDL_SCANCODE_RGUI;
}

static bool translate_button(const SDL_MouseButtonEvent *button, seam_input_event *input)
{
    input->kind =
        button->type == SDL_MOUSEBUTTONDOWN ? SEAM_INPUT_BUTTON_DOWN : SEAM_INPUT_BUTTON_UP;
    input->position = (seam_vec2){(float)button->x, (float)button->y};
    switch (button->button) {
    case SDL_BUTTON_LEFT:
        input->button = SEAM_BUTTON_LEFT;
        return true;
    case SDL_BUTTON_MIDDLE:
        input->button = SEAM_BUTTON_MIDDLE;
        return true;
    case SDL_BUTTON_RIGHT:
        input->button = SEAM_BUTTON_RIGHT;
        return true;
    default:
        return false;
    }
}

/// Returns false for an event that is not input.
static bool translate(const SDL_Event *event, seam_input_event *input)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_key(&event->key, input);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return event->button.which != SDL_TOUCH_MOUSEID && translate_button(&event->button, input);
    case SDL_MOUSEMOTION:
        input->kind = SEAM_INPUT_POINTER_MOVE;
        input->position = (seam_vec2){(float)event->motion.x, (float)event->motion.y};
        input->motion = (seam_vec2){(float)event->motion.xrel, (float)event->motion.yrel};
        return event->motion.which != SDL_TOUCH_MOUSEID;
    case SDL_MOUSEWHEEL:
        input->kind = SEAM_INPUT_WHEEL;
        input->wheel = event->wheel.direction == SDL_MOUSEWHEEL_FLIPPED ? -event->wheel.preciseY
                                                                        : event->wheel.preciseY;
        return input->wheel != 0;
    case SDL_WINDOWEVENT:
        input->kind = SEAM_INPUT_FOCUS_LOST;
        return event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    default:
        return false;
    }
}

/// The open window that an event happened to, or NULL.
static SDL_Window *owner_of(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return SDL_GetWindowFromID(event->key.windowID);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return SDL_GetWindowFromID(event->button.windowID);
    case SDL_MOUSEMOTION:
        return SDL_GetWindowFromID(event->motion.windowID);
    case SDL_MOUSEWHEEL:
        return SDL_GetWindowFromID(event->wheel.windowID);
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return SDL_GetWindowFromID(event->tfinger.windowID);
    case SDL_TEXTINPUT:
        return SDL_GetWindowFromID(event->text.windowID);
    case SDL_WINDOWEVENT:
        return SDL_GetWindowFromID(event->window.windowID);
    default:
        return NULL;
    }
}

/// SDL's text is whole characters of valid UTF-8.
static void report_text(const sdl_poller *poll, const char *text)
{
    for (const uint8_t *next = (const uint8_t *)text; *next != 0;) {
        const uint8_t first = *next++;
        const uint32_t bits = first < 0x80   ? 0x7f
                              : first < 0xe0 ? 0x1f
                              : first < 0xf0 ? 0x0f
                                             : 0x07;
        seam_input_event input = {.kind = SEAM_INPUT_TEXT, .character = first & bits};
        while ((*next & 0xc0) == 0x80) {
            input.character = input.character << 6 | (*next++ & 0x3f);
        }
        poll->sink(poll->user, &input);
    }
}

static void report_lock(const sdl_poller *poll)
{
    sdl_window *window = poll->window;
    const bool locked = SDL_GetKeyboardFocus() == window->handle && SDL_GetRelativeMouseMode();
    if (locked != window->pointer_locked) {
        window->pointer_locked = locked;
        const seam_input_kind kind =
            locked ? SEAM_INPUT_POINTER_LOCKED : SEAM_INPUT_POINTER_UNLOCKED;
        poll->sink(poll->user, &(seam_input_event){.kind = kind});
    }
}

/// Returns whether the event stays in the queue.
static int take_own_event(void *user, SDL_Event *event)
{
    const sdl_poller *poll = user;
    if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        seam_sdl_pads_take_button(poll, &event->cbutton);
        return false;
    }
    const SDL_Window *owner = owner_of(event);
    if (owner != poll->window->handle) {
        return owner != NULL;
    }
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE) {
        poll->window->close_requested = true;
    }
    if (event->type == SDL_TEXTINPUT) {
        report_text(poll, event->text.text);
    }
    if (event->type >= SDL_FINGERDOWN && event->type <= SDL_FINGERMOTION) {
        seam_sdl_touches_take(poll, &event->tfinger);
    }
    seam_input_event input = {0};
    if (translate(event, &input)) {
        poll->sink(poll->user, &input);
    }
    return false;
}

void seam_sdl_events_apply_modes(const sdl_window *window)
{
    const SDL_Window *focused = SDL_GetKeyboardFocus();
    if (focused != NULL && focused != window->handle) {
        return;
    }
    const bool locks = window->wants_pointer_lock && focused != NULL;
    if (locks != SDL_GetRelativeMouseMode()) {
        SDL_SetRelativeMouseMode(locks);
    }
    if (focused == NULL || window->wants_text == SDL_IsTextInputActive()) {
        return;
    }
    if (window->wants_text) {
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

void seam_sdl_events_poll(sdl_window *window, seam_input_sink sink, void *user)
{
    SDL_PumpEvents();
    seam_sdl_events_apply_modes(window);
    sdl_poller poll = {window, sink, user};
    SDL_FilterEvents(take_own_event, &poll);
    report_lock(&poll);
    seam_sdl_pads_poll(&poll);
}

/// SDL turns SIGINT and SIGTERM into one event, which every window must see.
static int watch_for_quit(void *user, SDL_Event *event)
{
    sdl_window *window = user;
    if (event->type == SDL_QUIT) {
        window->close_requested = true;
    }
    return 0;
}

void seam_sdl_events_open(sdl_window *window)
{
    // An input method would swallow held letters, and a dropped file's name would need freeing.
    SDL_StopTextInput();
    SDL_EventState(SDL_DROPFILE, SDL_IGNORE);
    SDL_EventState(SDL_DROPTEXT, SDL_IGNORE);
    SDL_AddEventWatch(watch_for_quit, window);
}

void seam_sdl_events_close(sdl_window *window)
{
    window->wants_pointer_lock = false;
    window->wants_text = false;
    seam_sdl_events_apply_modes(window);
    SDL_DelEventWatch(watch_for_quit, window);
}
