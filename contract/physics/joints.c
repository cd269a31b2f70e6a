#include "yard.h"

const yard_case seam_joint_cases[] = {{NULL}};
