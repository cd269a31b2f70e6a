// The assembler reads the font straight from the file that the build found, which takes no time to
// compile.
#include "assets/internal.h"

#ifdef SEAM_DEFAULT_FONT

#if defined(__APPLE__)
#define CONSTANT_SECTION "__TEXT,__const"
#elif defined(_WIN32)
#define CONSTANT_SECTION ".rdata,\"dr\""
#else
#define CONSTANT_SECTION ".rodata"
#endif

__asm__(".section " CONSTANT_SECTION "\n"
        "seam_font_start:\n"
        ".incbin \"" SEAM_DEFAULT_FONT "\"\n"
        "seam_font_end:\n"
        ".text\n");

#pragma GCC visibility push(hidden)
extern const uint8_t font_start[] __asm__("seam_font_start");
extern const uint8_t font_end[] __asm__("seam_font_end");
#pragma GCC visibility pop

const uint8_t *seam_font_default_bytes(size_t *size)
{
    *size = (uintptr_t)font_end - (uintptr_t)font_start;
    return font_start;
}

#else

const uint8_t *seam_font_default_bytes(size_t *size)
{
    *size = 0;
    return NULL;
}

#endif
