/* The band and the line are in an SVG that stretches to any width. All else is placed in
 * percentages, so text and dots keep their size. */
#include "site/html/chart.h"

#include <math.h>

enum { MOST_STEPS = 5, MOST_DOTS = 60, MOST_YEAR_LABELS = 6, YEARS_FROM_DAYS = 800 };

typedef struct {
    const ChartPoint *points;
    int count;
    PageAxis axis;
    int first_day, days;
} Chart;

static Chart chart_of(const ChartPoint *points, int count) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < count; i++) {
        low = fmin(low, points[i].rating - points[i].margin - 1);
        high = fmax(high, points[i].rating + points[i].margin + 1);
    }
    return (Chart){points, count, page_axis(low, high, MOST_STEPS), points->day,
                   points[count - 1].day - points->day};
}

static double x_of_day(const Chart *chart, int day) {
    return 100.0 * (day - chart->first_day) / chart->days;
}

/* Points of a single day are spread evenly. */
static double x_of(const Chart *chart, int point) {
    return chart->days ? x_of_day(chart, chart->points[point].day)
                       : 100.0 * (point + 1) / (chart->count + 1);
}

static double y_of(const Chart *chart, double rating) {
    return 100 - page_axis_percent(chart->axis, rating);
}

static void add_levels(const Page *html, const Chart *chart) {
    for (int i = 0; i <= chart->axis.steps; i++) {
        double rating = chart->axis.low + i * chart->axis.step;
        page_add_level(html, y_of(chart, rating), phrase_format("%ld", lround(rating)).text);
    }
}

static Phrase day_text(const SitePage *page, int day) {
    return site_date_text(page, date_of_day(day));
}

static void add_times(const SitePage *page, const Chart *chart) {
    int first = chart->first_day, last = first + chart->days;
    if (!chart->days) {
        page_add_tick(&page->html, 50, "middle", day_text(page, first).text);
    } else if (chart->days < YEARS_FROM_DAYS) {
        page_add_tick(&page->html, 0, "start", day_text(page, first).text);
        page_add_tick(&page->html, 100, "end", day_text(page, last).text);
    } else {
        int from = date_of_day(first) / 10000 + 1, to = date_of_day(last) / 10000;
        for (int year = from; year <= to; year += (to - from) / MOST_YEAR_LABELS + 1)
            page_add_tick(&page->html, x_of_day(chart, date_day(date_make(year, 1, 1))), "middle",
                          phrase_format("%d", year).text);
    }
}

/* `edge` is 1 for the top of the band, -1 for its bottom, which runs backwards, and 0 between. */
static void add_points(const Page *html, const Chart *chart, int edge) {
    for (int step = 0; step < chart->count; step++) {
        int i = edge < 0 ? chart->count - 1 - step : step;
        page_add(html, "%.1f,%.1f ", x_of(chart, i),
                 y_of(chart, chart->points[i].rating + edge * chart->points[i].margin));
    }
}

static void add_curve(const Page *html, const Chart *chart) {
    page_add(html,
             "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\"><polygon class=\"%s\" "
             "points=\"",
             chart->count > 1 ? "band" : "band alone");
    add_points(html, chart, 1);
    add_points(html, chart, -1);
    page_add(html, "\"/><polyline points=\"");
    add_points(html, chart, 0);
    page_add(html, "\"/></svg>");
}

static void add_dots(const SitePage *page, const Chart *chart) {
    for (int i = chart->count > MOST_DOTS ? chart->count - 1 : 0; i < chart->count; i++) {
        const ChartPoint *point = &chart->points[i];
        page_add(
            &page->html,
            "<circle cx=\"%.1f%%\" cy=\"%.1f%%\" r=\"4\"><title>%s: %ld ± %ld</title></circle>",
            x_of(chart, i), y_of(chart, point->rating), day_text(page, point->day).text,
            lround(point->rating), lround(point->margin));
    }
}

void site_add_chart(const SitePage *page, const ChartPoint *points, int count) {
    const Page *html = &page->html;
    Chart chart = chart_of(points, count);
    page_say(html, "<div class=\"chart\"><svg role=\"img\" aria-label=\"", "\">", "site-chart",
             ARG_NUMBER("first", lround(points->rating)),
             ARG_NUMBER("last", lround(points[count - 1].rating)));
    add_levels(html, &chart);
    add_times(page, &chart);
    add_curve(html, &chart);
    add_dots(page, &chart);
    page_add(html, "</svg></div>\n");
}
