/* The blossom algorithm, against an exhaustive search. */
#include "unit.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/swiss/matching.h"

enum { MOST = 16, NO_EDGE = -1 };

/* `known` holds each set's answer plus 2, once it has been found. */
static int64_t cheapest(int64_t costs[][MOST], unsigned set, int64_t *known) {
    if (!set || known[set])
        return set ? known[set] - 2 : 0;
    int64_t best = NO_EDGE;
    int a = __builtin_ctz(set);
    for (int b = a + 1; b < MOST; b++) {
        if (!(set >> b & 1) || costs[a][b] == NO_EDGE)
            continue;
        int64_t rest = cheapest(costs, set & ~(1U << a | 1U << b), known);
        if (rest != NO_EDGE && (best == NO_EDGE || rest + costs[a][b] < best))
            best = rest + costs[a][b];
    }
    known[set] = best + 2;
    return best;
}

static Graph random_graph(int seed, int64_t costs[][MOST]) {
    Random random = random_for(1, seed, 0, "graph");
    Graph graph = graph_new(seed % 9 ? 2 * (seed % 9) : seed % 5);
    int density = 15 + random_below(&random, 86), range = 1 << random_below(&random, 12);
    for (int a = 0; a < graph.count; a++) {
        for (int b = a + 1; b < graph.count; b++) {
            bool is_joined = random_below(&random, 100) < density;
            /* Cheap triangles make blossoms, and blossoms of blossoms. */
            int64_t cost = random_below(&random, range) + (seed % 2 && a / 3 != b / 3 ? range : 0);
            costs[a][b] = costs[b][a] = is_joined ? cost : NO_EDGE;
            if (is_joined)
                graph_join(&graph, a, b, cost);
        }
    }
    return graph;
}

static void the_cheapest_matching_is_found_whenever_there_is_one(void **state) {
    (void)state;
    int found[2] = {0};
    for (int seed = 0; seed < 9000; seed++) {
        int64_t costs[MOST][MOST] = {{0}}, total = 0;
        int mates[MOST] = {0};
        Graph graph = random_graph(seed, costs);
        int64_t *known = mem_new(1U << graph.count, sizeof *known);
        int64_t best = cheapest(costs, (1U << graph.count) - 1, known);
        assert_int_equal(matching_find(&graph, mates), best != NO_EDGE);
        for (int a = 0; best != NO_EDGE && a < graph.count; a++) {
            assert_true(mates[a] != a && mates[mates[a]] == a && costs[a][mates[a]] != NO_EDGE);
            total += costs[a][mates[a]];
        }
        assert_int_equal(total, best == NO_EDGE ? 0 : 2 * best);
        found[best != NO_EDGE]++;
        free(known);
        graph_free(&graph);
    }
    assert_true(found[0] > 500 && found[1] > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cheapest_matching_is_found_whenever_there_is_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
