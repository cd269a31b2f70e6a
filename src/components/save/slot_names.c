#include "base/internal.h"
#include "components/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool seam_slot_name_fits(const char *name)
{
    return name != NULL && name[0] != '\0' && strlen(name) <= SEAM_MAX_SLOT_NAME;
}

static bool is_plain(unsigned char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || byte == '-' || byte == '_' || byte >= 0x80;
}

seam_slot_spelling seam_slot_spell(const char *name, uint32_t escaped, const char *extension)
{
    seam_slot_spelling spelling;
    char *next = spelling.text;
    uint32_t characters = 0;
    for (const unsigned char *byte = (const unsigned char *)name; *byte != '\0'; byte++) {
        characters += (*byte & 0xc0) != 0x80;
        const bool stays = is_plain(*byte) && (escaped == 0 || characters > escaped);
        next += snprintf(next, sizeof "%XX", stays ? "%c" : "%%%02X", *byte);
    }
    memcpy(next, extension, strlen(extension) + 1);
    return spelling;
}

bool seam_slot_read_name(const char *entry, const char *extension,
                         char name[SEAM_MAX_SLOT_NAME + 1])
{
    const char *rest = entry;
    uint32_t length = 0;
    for (; length < SEAM_MAX_SLOT_NAME && *rest != '.' && *rest != '\0'; length++) {
        const bool is_escaped = *rest == '%' && strspn(rest + 1, "0123456789ABCDEF") >= 2;
        const unsigned char byte =
            is_escaped ? (unsigned char)strtoul((char[]){rest[1], rest[2], '\0'}, NULL, 16)
                       : (unsigned char)*rest;
        if (byte == '\0' || (!is_escaped && !is_plain(byte))) {
            return false;
        }
        name[length] = (char)byte;
        rest += is_escaped ? 3 : 1;
    }
    name[length] = '\0';
    return length > 0 && strcmp(rest, extension) == 0;
}

bool seam_slot_name_is_device(const char *name)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul"};
    for (uint32_t i = 0; i < SEAM_COUNT(devices); i++) {
        if (seam_equal_ignoring_case(name, devices[i], 3)) {
            return true;
        }
    }
    if (strlen(name) < 4 ||
        (!seam_equal_ignoring_case("com", name, 3) && !seam_equal_ignoring_case("lpt", name, 3))) {
        return false;
    }
    const char *number = name + 3;
    return (number[0] >= '0' && number[0] <= '9' && number[1] == '\0') ||
           strcmp(number, "¹") == 0 || strcmp(number, "²") == 0 || strcmp(number, "³") == 0;
}

typedef struct lookup {
    const char *name, *extension;
    seam_slot_spelling found, proposed; ///< The first is empty until an entry has the name.
    bool is_taken;
} lookup;

static void look_at(void *user, const char *entry)
{
    lookup *work = user;
    char name[SEAM_MAX_SLOT_NAME + 1];
    // Of two spellings, the same one must win in whatever order they are listed.
    if (seam_slot_read_name(entry, work->extension, name) && strcmp(name, work->name) == 0 &&
        strcmp(entry, work->found.text) > 0) {
        memcpy(work->found.text, entry, strlen(entry) + 1);
    }
    work->is_taken |= seam_equal_ignoring_case(work->proposed.text, entry, strlen(entry));
}

/// Only the file system knows which letters outside ASCII it takes for the same.
static bool exists_in(const char *folder, const char *entry)
{
    char path[SEAM_MAX_PATH];
    return snprintf(path, sizeof path, "%s/%s", folder, entry) < SEAM_MAX_PATH &&
           seam_path_exists(path);
}

seam_slot_spelling seam_slot_entry(const char *folder, const char *name, const char *extension)
{
    for (uint32_t escaped = seam_slot_name_is_device(name);; escaped++) {
        lookup work = {name, extension, .proposed = seam_slot_spell(name, escaped, extension)};
        const bool is_listed = seam_folder_list(folder, look_at, &work);
        if (work.found.text[0] != '\0') {
            return work.found;
        }
        if (!is_listed || escaped >= strlen(name) ||
            (!work.is_taken && !exists_in(folder, work.proposed.text))) {
            return work.proposed;
        }
    }
}
