// Scores and stakes, as every page writes them.

/** Such as "2½". @param {number} points */
export function scoreText(points) {
    return points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points);
}

/** @param {number} gain */
export const signed = (gain) => gain > 0 ? `+${gain}` : String(gain).replace("-", "−");
