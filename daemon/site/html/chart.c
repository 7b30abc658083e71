#include "site/html/chart.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "report/html/chart.h"

enum { MOST_STEPS = 5, MOST_DOTS = 60, MOST_YEAR_LABELS = 6, YEARS_FROM_DAYS = 800 };

static ChartAxis axis_for(const DatedRating *ratings, int count) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) {
        low = fmin(low, ratings[i].rating - ratings[i].margin - 1);
        high = fmax(high, ratings[i].rating + ratings[i].margin + 1);
    }
    return chart_axis(low, high, MOST_STEPS);
}

static Phrase day_text(const SitePage *page, int day) {
    return site_date_text(page, date_of_day(day));
}

static double x_of_day(int day, int first, int last) {
    return 100.0 * (day - first) / (last - first);
}

static void add_times(const SitePage *page, const Chart *chart, int first, int last) {
    if (first == last) {
        chart_add_tick(chart, 50, "middle", day_text(page, first).text);
    } else if (last - first < YEARS_FROM_DAYS) {
        chart_add_tick(chart, 0, "start", day_text(page, first).text);
        chart_add_tick(chart, 100, "end", day_text(page, last).text);
    } else {
        int from = date_of_day(first) / 10000 + 1, to = date_of_day(last) / 10000;
        for (int year = from; year <= to; year += (to - from) / MOST_YEAR_LABELS + 1)
            chart_add_tick(chart, x_of_day(date_day(date_make(year, 1, 1)), first, last), "middle",
                           phrase_format("%d", year).text);
    }
}

/* Ratings of a single day are spread evenly. */
static void add_ratings(const SitePage *page, const Chart *chart, const DatedRating *ratings,
                        int count) {
    int first = ratings->day, last = ratings[count - 1].day;
    ChartPoint *points = mem_new((size_t)count, sizeof *points);
    for (int i = 0; i < count; i++) {
        double x =
            first < last ? x_of_day(ratings[i].day, first, last) : 100.0 * (i + 1) / (count + 1);
        points[i] = (ChartPoint){x, ratings[i].rating, ratings[i].margin};
    }
    chart_add_curve(chart, points, count);
    for (int i = count > MOST_DOTS ? count - 1 : 0; i < count; i++) {
        Phrase title = phrase_format("%s: %ld ± %ld", day_text(page, ratings[i].day).text,
                                     lround(ratings[i].rating), lround(ratings[i].margin));
        chart_add_dot(chart, points[i], title.text);
    }
    free(points);
}

void site_add_chart(const SitePage *page, const DatedRating *ratings, int count) {
    ChartAxis axis = axis_for(ratings, count);
    Phrase description =
        phrase_say(page->html.language, "site-chart", ARG_NUMBER("first", lround(ratings->rating)),
                   ARG_NUMBER("last", lround(ratings[count - 1].rating)));
    Chart chart =
        chart_open(&page->html, axis.low, axis.low + axis.steps * axis.step, description.text);
    for (int i = 0; i <= axis.steps; i++) {
        double level = axis.low + i * axis.step;
        chart_add_level(&chart, level, phrase_format("%ld", lround(level)).text, NULL);
    }
    add_times(page, &chart, ratings->day, ratings[count - 1].day);
    add_ratings(page, &chart, ratings, count);
    chart_close(&chart);
}
