// The keys of a keyboard, named by their place on it and not by what is printed on them.
#ifndef SEAM_INPUT_KEYS_H
#define SEAM_INPUT_KEYS_H

#include <seam/base.h>

SEAM_BEGIN_DECLARATIONS

/// A physical key, which has a W3C code such as "KeyW", "ArrowUp" or "Space". Zero is null.
/// The id is the key's usage id on the keyboard page of the USB HID tables.
typedef struct seam_key {
    uint32_t id;
} seam_key;

// clang-format off
/// Every key's code and id.
#define SEAM_KEYS(X)                                                                               \
    X(KeyA, 0x04) X(KeyB, 0x05) X(KeyC, 0x06) X(KeyD, 0x07) X(KeyE, 0x08) X(KeyF, 0x09)            \
    X(KeyG, 0x0a) X(KeyH, 0x0b) X(KeyI, 0x0c) X(KeyJ, 0x0d) X(KeyK, 0x0e) X(KeyL, 0x0f)            \
    X(KeyM, 0x10) X(KeyN, 0x11) X(KeyO, 0x12) X(KeyP, 0x13) X(KeyQ, 0x14) X(KeyR, 0x15)            \
    X(KeyS, 0x16) X(KeyT, 0x17) X(KeyU, 0x18) X(KeyV, 0x19) X(KeyW, 0x1a) X(KeyX, 0x1b)            \
    X(KeyY, 0x1c) X(KeyZ, 0x1d) X(Digit1, 0x1e) X(Digit2, 0x1f) X(Digit3, 0x20) X(Digit4, 0x21)    \
    X(Digit5, 0x22) X(Digit6, 0x23) X(Digit7, 0x24) X(Digit8, 0x25) X(Digit9, 0x26)                \
    X(Digit0, 0x27) X(Enter, 0x28) X(Escape, 0x29) X(Backspace, 0x2a) X(Tab, 0x2b) X(Space, 0x2c)  \
    X(Minus, 0x2d) X(Equal, 0x2e) X(BracketLeft, 0x2f) X(BracketRight, 0x30) X(Backslash, 0x31)    \
    X(Semicolon, 0x33) X(Quote, 0x34) X(Backquote, 0x35) X(Comma, 0x36) X(Period, 0x37)            \
    X(Slash, 0x38) X(CapsLock, 0x39) X(F1, 0x3a) X(F2, 0x3b) X(F3, 0x3c) X(F4, 0x3d) X(F5, 0x3e)   \
    X(F6, 0x3f) X(F7, 0x40) X(F8, 0x41) X(F9, 0x42) X(F10, 0x43) X(F11, 0x44) X(F12, 0x45)         \
    X(PrintScreen, 0x46) X(ScrollLock, 0x47) X(Pause, 0x48) X(Insert, 0x49) X(Home, 0x4a)          \
    X(PageUp, 0x4b) X(Delete, 0x4c) X(End, 0x4d) X(PageDown, 0x4e) X(ArrowRight, 0x4f)             \
    X(ArrowLeft, 0x50) X(ArrowDown, 0x51) X(ArrowUp, 0x52) X(NumLock, 0x53) X(NumpadDivide, 0x54)  \
    X(NumpadMultiply, 0x55) X(NumpadSubtract, 0x56) X(NumpadAdd, 0x57) X(NumpadEnter, 0x58)        \
    X(Numpad1, 0x59) X(Numpad2, 0x5a) X(Numpad3, 0x5b) X(Numpad4, 0x5c) X(Numpad5, 0x5d)           \
    X(Numpad6, 0x5e) X(Numpad7, 0x5f) X(Numpad8, 0x60) X(Numpad9, 0x61) X(Numpad0, 0x62)           \
    X(NumpadDecimal, 0x63) X(IntlBackslash, 0x64) X(ContextMenu, 0x65) X(Power, 0x66)              \
    X(NumpadEqual, 0x67) X(F13, 0x68) X(F14, 0x69) X(F15, 0x6a) X(F16, 0x6b) X(F17, 0x6c)          \
    X(F18, 0x6d) X(F19, 0x6e) X(F20, 0x6f) X(F21, 0x70) X(F22, 0x71) X(F23, 0x72) X(F24, 0x73)     \
    X(NumpadComma, 0x85) X(IntlRo, 0x87) X(KanaMode, 0x88) X(IntlYen, 0x89) X(Convert, 0x8a)       \
    X(NonConvert, 0x8b) X(Lang1, 0x90) X(Lang2, 0x91) X(ControlLeft, 0xe0) X(ShiftLeft, 0xe1)      \
    X(AltLeft, 0xe2) X(MetaLeft, 0xe3) X(ControlRight, 0xe4) X(ShiftRight, 0xe5) X(AltRight, 0xe6) \
    X(MetaRight, 0xe7)

/// SEAM_KEY_ID_KeyW and so on, for case labels and static tables.
#define SEAM_KEY_ENUMERATOR(code, id) SEAM_KEY_ID_##code = (id),
enum { SEAM_KEYS(SEAM_KEY_ENUMERATOR) };
#undef SEAM_KEY_ENUMERATOR

/// The seam_key with a code, as in SEAM_KEY(KeyW). A code that no key has does not compile.
#ifdef __cplusplus
#define SEAM_KEY(code) (seam_key{SEAM_KEY_ID_##code})
#else
#define SEAM_KEY(code) ((seam_key){SEAM_KEY_ID_##code})
#endif
// clang-format on

/// The key with this code, or null.
SEAM_API seam_key seam_key_find(const char *code);

/// The static text of a key's code, or NULL when it has none.
SEAM_API const char *seam_key_code(seam_key key);

SEAM_END_DECLARATIONS

#endif
