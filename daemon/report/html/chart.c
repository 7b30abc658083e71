#include "report/html/chart.h"

#include <math.h>

ChartAxis chart_axis(double low, double high, int most) {
    double least = fmax(1, (high - low) / most), power = pow(10, floor(log10(least)));
    double step = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    low = floor(low / step) * step;
    return (ChartAxis){low, step, (int)ceil((high - low) / step)};
}

double chart_axis_percent(ChartAxis axis, double value) {
    return 100 * (value - axis.low) / (axis.step * axis.steps);
}

static double y_of(const Chart *chart, double value) {
    return 100 * (chart->high - value) / (chart->high - chart->low);
}

Chart chart_open(const Page *page, double low, double high, const char *description) {
    page_add(page, "<div class=\"chart\"><svg role=\"img\" aria-label=\"");
    page_add_text(page, description);
    page_add(page, "\">");
    return (Chart){page, low, high};
}

void chart_add_level(const Chart *chart, double value, const char *label, const char *name) {
    double y = y_of(chart, value);
    page_add(chart->page,
             "<line x2=\"100%%\" y1=\"%.1f%%\" y2=\"%.1f%%\"/>"
             "<text class=\"level\" x=\"-10\" y=\"%.1f%%\" dy=\"4\">%s</text>",
             y, y, y, label);
    if (name)
        page_add(chart->page, "<text x=\"4\" y=\"%.1f%%\" dy=\"%d\">%s</text>", y, y < 50 ? 15 : -6,
                 name);
}

void chart_add_tick(const Chart *chart, double x, const char *anchor, const char *label) {
    page_add(chart->page, "<text x=\"%.1f%%\" y=\"100%%\" dy=\"22\" text-anchor=\"%s\">%s</text>",
             x, anchor, label);
}

/* `edge` is 1 for the top of the band, -1 for its bottom, which runs backwards, and 0 between. */
static void add_points(const Chart *chart, const ChartPoint *points, int count, int edge) {
    for (int i = 0; i < count; i++) {
        ChartPoint point = points[edge < 0 ? count - 1 - i : i];
        page_add(chart->page, "%.1f,%.1f ", point.x,
                 y_of(chart, point.value + edge * point.margin));
    }
}

void chart_add_curve(const Chart *chart, const ChartPoint *points, int count) {
    const Page *page = chart->page;
    page_add(page, "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\">");
    if (points->margin > 0) {
        page_add(page, "<polygon class=\"%s\" points=\"", count > 1 ? "band" : "band alone");
        add_points(chart, points, count, 1);
        add_points(chart, points, count, -1);
        page_add(page, "\"/>");
    }
    page_add(page, "<polyline points=\"");
    add_points(chart, points, count, 0);
    page_add(page, "\"/></svg>");
}

void chart_add_dot(const Chart *chart, ChartPoint point, const char *title) {
    page_add(chart->page, "<circle cx=\"%.1f%%\" cy=\"%.1f%%\" r=\"4\"><title>%s</title></circle>",
             point.x, y_of(chart, point.value), title);
}

void chart_close(const Chart *chart) {
    page_add(chart->page, "</svg></div>\n");
}
