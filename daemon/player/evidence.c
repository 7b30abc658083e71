#include "player/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

void evidence_add_remark(Evidence *evidence, int ply, char *text) {
    evidence->remarks = mem_append(evidence->remarks, evidence->remark_count, sizeof(Remark));
    evidence->remarks[evidence->remark_count++] = (Remark){ply, text};
}

void evidence_set_summary(Evidence *evidence, char *summary) {
    evidence->summary = summary;
    if (summary && evidence->complaint && !strstr(summary, evidence->complaint)) {
        evidence->summary = mem_format("%s, after it wrote \"%s\"", summary, evidence->complaint);
        free(summary);
    }
    free(evidence->complaint);
    evidence->complaint = NULL;
}

void evidence_drop_forfeit(Evidence *evidence) {
    free(evidence->complaint);
    evidence->complaint = NULL;
    free(evidence->summary);
    free(evidence->dialogue);
    free(evidence->error_tail);
    free(evidence->ending);
    evidence->summary = evidence->dialogue = evidence->error_tail = evidence->ending = NULL;
}

void evidence_free(Evidence *evidence) {
    evidence_drop_forfeit(evidence);
    for (int i = 0; i < evidence->remark_count; i++)
        free(evidence->remarks[i].text);
    free(evidence->remarks);
    free(evidence->log);
    free(evidence->log_errors);
    *evidence = (Evidence){0};
}
