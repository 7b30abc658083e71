/* Simulated tournaments of engines, through the real scheduler and tables. */
#include "counts.h"
#include "seeds.h"
#include "simulation.h"

static void report_counts(void) {
    for (int seen = 0; seen <= SEEN_RESTART; seen++)
        seeds_expect(counts[seen], count_names[seen]);
}

int main(void) {
    return seeds_run((Simulation){simulation_play, report_counts, .usual_seeds = 300});
}
