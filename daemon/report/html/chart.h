/* Line charts. The curve is in an SVG that stretches to any width. All else is placed in
 * percentages, so text and dots keep their size. page/chart.css styles them, and the spectator's
 * page draws a ladder's in the same markup. */
#pragma once

#include "report/html/page.h"

/* Round numbers that enclose a plot's values. */
typedef struct {
    double low, step;
    int steps;
} ChartAxis;

/* In about `most` steps. */
ChartAxis chart_axis(double low, double high, int most);
double chart_axis_percent(ChartAxis axis, double value);

typedef struct {
    const Page *page;
    double low, high; /* the values at its bottom and its top */
} Chart;

typedef struct {
    double x; /* in percent of the width */
    double value, margin;
} ChartPoint;

/* `description` is for a screen reader. No other text here is escaped. */
Chart chart_open(const Page *page, double low, double high, const char *description);
/* A labelled line across it. Its `name`, or null, stands on the side of the chart's middle. */
void chart_add_level(const Chart *chart, double value, const char *label, const char *name);
/* A label under it. */
void chart_add_tick(const Chart *chart, double x, const char *anchor, const char *label);
/* Of one point or more. Their margins, if they have any, are a band around it. */
void chart_add_curve(const Chart *chart, const ChartPoint *points, int count);
void chart_add_dot(const Chart *chart, ChartPoint point, const char *title);
void chart_close(const Chart *chart);
