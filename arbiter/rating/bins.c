#include "arbiter/rating/bins.h"

Bins bins_of(int count, const int *tallies) {
    Bins bins = {.count = count};
    for (int i = 0; i < count; i++)
        bins.weights[i] = tallies[i];
    return bins;
}

double bins_score(const Bins *bins, int bin) {
    return bin / (bins->count - 1.0);
}

double bins_total(const Bins *bins) {
    double total = 0;
    for (int i = 0; i < bins->count; i++)
        total += bins->weights[i];
    return total;
}

double bins_mean(const Bins *bins) {
    double sum = 0;
    for (int i = 0; i < bins->count; i++)
        sum += bins->weights[i] * bins_score(bins, i);
    return sum / bins_total(bins);
}

double bins_variance(const Bins *bins) {
    double mean = bins_mean(bins);
    double sum = 0;
    for (int i = 0; i < bins->count; i++) {
        double distance = bins_score(bins, i) - mean;
        sum += bins->weights[i] * distance * distance;
    }
    return sum / bins_total(bins);
}
