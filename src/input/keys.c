// The W3C code of each key.
#include "input/keys.h"

#include "base/internal.h"

#include <string.h>

/// By usage id on the keyboard page of the USB HID tables.
// clang-format off
static const char *const codes[SEAM_KEY_IDS] = {
    [0x04] = "KeyA", "KeyB", "KeyC", "KeyD", "KeyE", "KeyF", "KeyG", "KeyH", "KeyI", "KeyJ",
    "KeyK", "KeyL", "KeyM", "KeyN", "KeyO", "KeyP", "KeyQ", "KeyR", "KeyS", "KeyT", "KeyU",
    "KeyV", "KeyW", "KeyX", "KeyY", "KeyZ", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5",
    "Digit6", "Digit7", "Digit8", "Digit9", "Digit0", "Enter", "Escape", "Backspace", "Tab",
    "Space", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash",
    [0x33] = "Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock", "F1",
    "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "PrintScreen",
    "ScrollLock", "Pause", "Insert", "Home", "PageUp", "Delete", "End", "PageDown",
    "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp", "NumLock", "NumpadDivide",
    "NumpadMultiply", "NumpadSubtract", "NumpadAdd", "NumpadEnter", "Numpad1", "Numpad2",
    "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8", "Numpad9", "Numpad0",
    "NumpadDecimal", "IntlBackslash", "ContextMenu", "Power", "NumpadEqual", "F13", "F14",
    "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
    [0x85] = "NumpadComma",
    [0x87] = "IntlRo", "KanaMode", "IntlYen", "Convert", "NonConvert",
    [0x90] = "Lang1", "Lang2",
    [0xe0] = "ControlLeft", "ShiftLeft", "AltLeft", "MetaLeft", "ControlRight", "ShiftRight",
    "AltRight", "MetaRight",
};
// clang-format on

const char *seam_key_code(seam_key key)
{
    return key.id < SEAM_KEY_IDS ? codes[key.id] : NULL;
}

seam_key seam_key_find(const char *code)
{
    for (uint32_t id = 0; code != NULL && id < SEAM_KEY_IDS; id++) {
        if (codes[id] != NULL && codes[id][0] == code[0] && strcmp(codes[id], code) == 0) {
            return (seam_key){id};
        }
    }
    return (seam_key){0};
}

seam_hint seam_key_suggest(const char *written)
{
    // The likeliest mistake is the character on the key, which is not close to its code.
    char letter_code[] = "Key?";
    char digit_code[] = "Digit?";
    if (strlen(written) == 1) {
        letter_code[3] = digit_code[5] = written[0];
        written = written[0] >= '0' && written[0] <= '9' ? digit_code : letter_code;
    }
    seam_suggestion suggestion = {.written = written};
    for (uint32_t id = 0; id < SEAM_KEY_IDS; id++) {
        if (codes[id] != NULL) {
            seam_suggestion_consider(&suggestion, codes[id]);
        }
    }
    return seam_suggestion_hint(&suggestion);
}
