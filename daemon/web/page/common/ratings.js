// The ratings before and after a people's event, as a column of its standings.

/** @typedef {{rating_before?: number | null, rating_after?: number | null}} Rated */

/** @param {Rated[]} rows */
export const haveRatings = (rows) => rows.some((row) => row.rating_after !== undefined);

/** Such as "1650 → 1672"; a newcomer has only the second. @param {Rated} row */
export function ratingChange({ rating_before: before, rating_after: after = null }) {
    return after === null ? String(before ?? "") : `${before ?? ""} → ${after}`.trim();
}
