#include "yard.h"

const yard_case seam_collider_cases[] = {{NULL}};
