#include "yard.h"

const yard_case seam_character_cases[] = {{NULL}};
