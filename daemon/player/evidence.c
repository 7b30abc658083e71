#include "player/evidence.h"

#include <stdlib.h>

void evidence_free(Evidence *evidence) {
    free(evidence->summary);
    free(evidence->dialogue);
    free(evidence->error_tail);
    free(evidence->ending);
    *evidence = (Evidence){0};
}
