// What a player calls an action or a control.
#include "input/internal.h"

#include <string.h>

static const char *without_prefix(const char *name)
{
    static const char *const prefixes[] = {"Key", "Digit", "Arrow"};
    for (uint32_t i = 0; i < SEAM_COUNT(prefixes); i++) {
        const size_t length = strlen(prefixes[i]);
        if (strncmp(name, prefixes[i], length) == 0 && name[length] != '\0') {
            return name + length;
        }
    }
    return name;
}

static bool is_capital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_small(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

seam_words seam_name_in_words(const char *name)
{
    seam_words words = {""};
    size_t length = 0;
    name = without_prefix(name);
    for (const char *letter = name; *letter != '\0' && length + 2 < sizeof words.text; letter++) {
        const bool starts_word = letter != name && is_capital(*letter) && is_small(letter[-1]);
        if (starts_word) {
            words.text[length++] = ' ';
        }
        const int shift = starts_word                           ? 'a' - 'A'
                          : letter == name && is_small(*letter) ? 'A' - 'a'
                                                                : 0;
        words.text[length++] = (char)(*letter == '_' ? ' ' : *letter + shift);
    }
    return words;
}

const char *seam_input_control_for(const seam_input *input, const char *action, bool of_pad)
{
    const char *control = NULL;
    for (uint32_t i = 0; (control = seam_input_binding(input, action, i)) != NULL; i++) {
        if (seam_control_is_of_pad(control) == of_pad) {
            break;
        }
    }
    return control;
}
